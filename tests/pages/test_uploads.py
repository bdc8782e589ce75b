from streamlit.testing.v1 import AppTest


def page():
    import streamlit as st
    from streamlit.runtime.scriptrunner import get_script_run_ctx

    from pages.widgets.uploads import take_bytes

    def held():
        context = get_script_run_ctx()
        files = context.uploaded_file_mgr.get_files(context.session_id, [file.file_id])
        return [file.data for file in files]

    if file := st.file_uploader("Guide"):
        st.session_state.seen = held(), take_bytes(file), held()


def test_streamlit_no_longer_holds_the_bytes_that_were_taken():
    app = AppTest.from_function(page, default_timeout=60).run()
    app.file_uploader[0].upload("guide.txt", b"Two lounge visits").run()
    assert not app.exception
    assert app.session_state.seen == ([b"Two lounge visits"], b"Two lounge visits", [])
