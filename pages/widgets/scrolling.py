"""Brings a new result into view: on a phone it would otherwise sit unseen below the form."""

import json
from string import Template
from typing import Literal
from uuid import uuid4

import streamlit as st

# It waits until the run has ended and every widget has loaded, since until then the target moves.
# A scroll closes any open list, so a press calls it off, whether it is waiting or under way.
# The browser runs a script again only if its text has changed, hence the nonce.
_SCRIPT = Template(
    """<script>{
  const isSettled = () => document.querySelector("[data-test-script-state=notRunning]")
    && !document.querySelector("[data-testid=stSkeleton]");
  const scroll = () => {
    if (isSettled()) document.querySelector($selector)?.scrollIntoView($how);
    else frame = requestAnimationFrame(scroll);
  };
  let frame = requestAnimationFrame(scroll);
  document.addEventListener("pointerdown", () => {
    cancelAnimationFrame(frame);
    const main = document.querySelector("[data-testid=stMain]");
    main?.scrollTo({top: main.scrollTop, behavior: "instant"});
  }, {once: true, capture: true});
} // $nonce</script>"""
)


def scroll_to(
    selector: str, block: Literal["start", "nearest"] = "start", *, smooth: bool = True
) -> None:
    how = {"behavior": "smooth" if smooth else "instant", "block": block}
    script = _SCRIPT.substitute(selector=json.dumps(selector), how=json.dumps(how), nonce=uuid4())
    st.html(script, unsafe_allow_javascript=True)
