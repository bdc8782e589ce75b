"""The LangGraph workflows, one package an area."""
