"""Every bound on size, nesting and time. docs/limits.md says what happens past each."""

KB = 1024
MB = 1024 * KB

JSON_BODY_BYTES = 64 * KB
FORM_BYTES = 256 * KB
"""All of a multipart form but the content of its files."""
FORM_PARTS = 100
PAGE_MESSAGE_BYTES = 50 * MB
"""Streamlit enforces this, from its own config.toml."""

NESTING = 32
"""Levels of JSON and of XML."""
XML_RECORD_ELEMENTS = 50_000
HTML_NESTING = 200
"""Beautiful Soup recurses, and fails at about 250."""

TABLE_HEADER_ROWS = 100
TABLE_COLUMNS = 1_000
TABLE_ROW_CHARS = MB
TABLE_CELL_CHARS = 128 * KB
"""The csv module's own bound, which is one setting for the whole process."""
TABLE_VALUE_CHARS = 60
"""Of an amount or a date."""
TABLE_BLANK_ROWS = 2**20
"""Beyond a file's limit on rows. A spreadsheet may export every one of its blank rows."""
WORKBOOK_PARTS = 1_000
WORKBOOK_PART_BYTES = 10 * MB
"""Of styles and the like, which are held whole. Sheets and their strings are streamed."""
WORKBOOK_GROWTH = 100
"""How many times its own size a workbook may unpack to, once past WORKBOOK_PART_BYTES."""

CARD_CHARS = 64
NAME_CHARS = 100
NEED_CHARS = 200
MONTHLY_SPEND = 100_000_000

WALLET_CARDS = 20
WALLET_FILE_BYTES = MB
WALLET_FILE_CARDS = 100
WALLET_REVISIONS = 20
"""Saves that the browser's copy lists, so that a tab can tell whether its own is among them."""

RANKED_BENEFITS = 20
LISTED_BENEFITS = 20

RECORD_TEXT_CHARS = 2000
RECORD_LIST_ITEMS = 200

CATALOGUE_BYTES = 50 * MB
"""After decompression."""
CATALOGUE_ROWS = 50_000
VISIT_CATALOGUE_ROWS = 2_000

GUIDE_BYTES = 15 * MB
GUIDE_PAGES = 200
GUIDE_CHARS = 600_000
GUIDE_PARSE_SECONDS = 30
GUIDE_PARSE_BYTES = 1024 * MB
"""Of memory, for the process that parses it."""
GUIDE_QUESTIONS = 50
GUIDES_READ_AT_ONCE = 2
QUESTION_CHARS = 500
GUIDES_HELD_CHARS = 10_000_000
"""For all visitors together."""

CHAT_MESSAGE_CHARS = 1000
CHAT_HISTORY_MESSAGES = 40
TRANSCRIPT_CHARS = 100 * KB
LISTED_ENTRIES = 50
CONVERSATION_HOURS = 24
PIN_TRIES = 3
PIN_LOCK_MINUTES = 30
CONFIRMATION_MINUTES = 5
REMINDERS_PER_CUSTOMER = 100
KNOWLEDGE_CACHE_ENTRIES = 256

PRODUCTS_BYTES = 5 * MB
PRODUCT_ROWS = 1_000

TRANSACTIONS_UPLOAD_BYTES = 200 * MB
TRANSACTIONS_BYTES = 2048 * MB
"""After decompression."""
TRANSACTION_ROWS = 5_000_000
TRANSACTION_CELL_CHARS = 300
RATES_BYTES = 50 * MB
RATE_ROWS = 1_000_000
RULES_BYTES = MB
SANCTIONS_BYTES = 100 * MB
NAMES_BYTES = 100 * MB
SCREENED_NAME_CHARS = 500
"""Above any listed name. Pairing words takes time with the square of their number."""
LISTED_REJECTIONS = 100_000
ALERTS_PER_PAGE = 500
NOTE_CHARS = 2000

SIGN_IN_HOURS = 12
VISITOR_HOURS = 24
VISITORS = 500
"""Of a shared demo, with a sandbox customer each."""
VISITOR_RATE = "100/hour"
"""New visitors from one address."""

MODEL_CALLS_IN_FLIGHT = 2
MODEL_REPLY_CHARS = 4000
