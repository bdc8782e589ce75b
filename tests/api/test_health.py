def test_health_is_starting_until_the_hub_is_warm(client):
    assert client.get("/api/health").json()["status"] == "starting"
    client.app.state.hub.warm()
    assert client.get("/api/health").json()["status"] == "ok"


def test_health_says_why_warming_failed(make_client, tmp_path):
    client = make_client(catalogue=tmp_path / "missing.csv")
    client.app.state.hub.warm()
    reply = client.get("/api/health")
    assert (reply.status_code, reply.json()["error_code"]) == (503, "RETRIEVAL_ERROR")
    assert "missing.csv" not in reply.text


def test_health_says_whether_the_model_is_there(make_client, fake_ollama):
    def model(name):
        client = make_client(llm="auto", model=name, ollama_host=fake_ollama.host)
        return client.get("/api/health").json()["llm"]

    expected = {"mode": "auto", "model": "llama3.2", "available": True, "remote": False}
    assert model("llama3.2") == expected
    assert model("another")["available"] is False


def test_an_area_that_cannot_warm_is_named_and_holds_up_no_other(make_client, tmp_path):
    client = make_client(sanctions=[tmp_path / "missing.xml"])
    client.app.state.hub.warm()
    reply = client.get("/api/health")
    assert (reply.json()["status"], reply.json()["degraded"]) == ("ok", ["sentinel"])
    assert "missing.xml" not in reply.text


def test_a_missing_model_counts_as_degraded_only_when_it_was_asked_for(make_client):
    def degraded(mode):
        return make_client(llm=mode).get("/api/health").json()["degraded"]

    assert (degraded("auto"), degraded("ollama")) == ([], ["llm"])
