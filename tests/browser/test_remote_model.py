"""The pages say so when an Ollama that came up later forwards the model to another host."""

from playwright.sync_api import expect

from tests.support.fake_ollama import FakeOllama
from tests.support.processes import free_port, payan_server, wait_until
from tests.support.script_run import settled

LOCAL, REMOTE = "Generated locally", "sent to a language model on another machine"


def shows(page, text):
    """A page remembers for some seconds that Ollama was not there."""
    page.reload()
    expect(page.get_by_role("heading").first).to_be_visible()
    settled(page)
    return page.get_by_text(text).count()


def test_the_finder_the_guide_and_the_chat_say_where_words_go(browser, visit):
    port = free_port()
    with payan_server(PAYAN_LLM="ollama", OLLAMA_HOST=f"127.0.0.1:{port}") as server:
        guide = visit(f"{server.url}/guide")
        expect(guide.get_by_text(LOCAL)).to_be_visible()
        finder = visit(server.url)
        with FakeOllama(port) as ollama:
            ollama.remote_host = "https://models.example"
            finder.get_by_placeholder("4111 •••• •••• 1111").fill("4111-****-****-1111")
            finder.get_by_role("button", name="Find my benefits").click()
            expect(finder.get_by_text("Reworded by llama3.2")).to_be_visible()
            expect(finder.get_by_text(REMOTE)).to_be_visible()
            expect(finder.get_by_text(LOCAL)).to_have_count(0)
            wait_until(lambda: shows(guide, REMOTE), "the guide page's own look at the models")
            chat = visit(f"{server.url}/chat")
            wait_until(lambda: shows(chat, "a remote model provider"), "the chat's own look")
