"""The Streamlit screens, one module each."""
