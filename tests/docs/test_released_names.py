"""Every Python name that the docs have shown still imports from the same path.

Programs may rely on these, so the lists only grow, even when a page stops showing a name.
"""

from pkgutil import resolve_name

import pytest

LIMITS = """
    ALERTS_PER_PAGE CARD_CHARS CATALOGUE_BYTES CATALOGUE_ROWS CHAT_HISTORY_MESSAGES
    CHAT_MESSAGE_CHARS CONFIRMATION_MINUTES CONVERSATION_HOURS FORM_BYTES FORM_PARTS
    GUIDES_HELD_CHARS GUIDES_READ_AT_ONCE GUIDE_BYTES GUIDE_CHARS GUIDE_PAGES GUIDE_PARSE_BYTES
    GUIDE_PARSE_SECONDS GUIDE_QUESTIONS HTML_NESTING JSON_BODY_BYTES KNOWLEDGE_CACHE_ENTRIES
    LISTED_BENEFITS LISTED_ENTRIES LISTED_REJECTIONS MODEL_CALLS_IN_FLIGHT MODEL_REPLY_CHARS
    MONTHLY_SPEND NAMES_BYTES NAME_CHARS NEED_CHARS NESTING NOTE_CHARS PAGE_MESSAGE_BYTES
    PIN_LOCK_MINUTES PIN_TRIES PRODUCTS_BYTES PRODUCT_ROWS QUESTION_CHARS RANKED_BENEFITS
    RATES_BYTES RATE_ROWS RECORD_LIST_ITEMS RECORD_TEXT_CHARS REMINDERS_PER_CUSTOMER RULES_BYTES
    SANCTIONS_BYTES SCREENED_NAME_CHARS SIGN_IN_HOURS TABLE_BLANK_ROWS TABLE_CELL_CHARS
    TABLE_COLUMNS TABLE_HEADER_ROWS TABLE_ROW_CHARS TABLE_VALUE_CHARS TRANSACTIONS_BYTES
    TRANSACTIONS_UPLOAD_BYTES TRANSACTION_CELL_CHARS TRANSACTION_ROWS TRANSCRIPT_CHARS VISITORS
    VISITOR_HOURS VISITOR_RATE VISIT_CATALOGUE_ROWS WALLET_CARDS WALLET_FILE_BYTES
    WALLET_FILE_CARDS WALLET_REVISIONS WORKBOOK_GROWTH WORKBOOK_PARTS WORKBOOK_PART_BYTES
    XML_RECORD_ELEMENTS
"""
NAMES = {
    "agents.advisor.calculators": "CalculationError dps fixed_deposit loan recurring_deposit",
    "agents.advisor.consultation": "Consultation",
    "agents.advisor.state": "ConversationState",
    "agents.assistant.assistant": "Assistant.chat",
    "agents.assistant.messages": "ChatRequest",
    "agents.assistant.routing.labels": "Label Label.FEEDBACK _REPORTED_AS",
    "agents.assistant.routing.router": "Router Router.route",
    "agents.assistant.specialists": "BANKING FEEDBACK",
    "agents.assistant.specialists.banking": "BANKING",
    "agents.assistant.turn": "Reply Specialist Turn",
    "agents.banking_guides.guides": "all_guides",
    "agents.banking_guides.query": "find_guides",
    "agents.hub": "shared_hub",
    "agents.sentinel.regulatory.regulations": "Regulations Regulations.exists",
    "agents.trace": "Outcome",
    "agents.wallet.planner": "WalletPlanner WalletPlanner.usage",
    "agents.wallet.wallet_file": "VERSION",
    "services.amounts": "Unclear find_amounts read_amount",
    "services.guardrails": "screen_message",
    "services.language": "Language Language.HINDI _",
    "services.limits": LIMITS,
    "services.llm": "LanguageModel.ask LanguageModel.available LanguageModel.stream",
    "services.logs": "log_event",
    "services.settings": "Settings",
    "services.tables": "Columns Row RowFault Table survey",
    "vectorstore.documents": "load_document",
}
MODULES = (
    "agents.assistant.reading.acts",
    "agents.assistant.reading.corrections",
    "agents.assistant.reading.payees",
    "agents.assistant.reading.periods",
    "agents.assistant.reading.upi",
    "agents.banking_guides",
)


@pytest.mark.parametrize("module", [*NAMES, *MODULES])
def test_a_released_name_still_imports(module):
    resolve_name(f"{module}:")
    for name in NAMES.get(module, "").split():
        resolve_name(f"{module}:{name}")
