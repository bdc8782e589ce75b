// The browser's half of agents/wallet/browser_copy.py. It never parses the wallet.

const KEY = "payan-wallet";

let tried = null;
let refused = false;
let listeners = null;

// What is too long to be a wallet is cut short, and the server then says that it is too long.
function read(longest) {
  return localStorage.getItem(KEY)?.slice(0, longest + 1) ?? null;
}

function carryOut({ id, text, replaces }, longest) {
  tried = id;
  refused = false;
  try {
    if (text === null) localStorage.removeItem(KEY);
    else if (read(longest) === replaces) localStorage.setItem(KEY, text);
  } catch {
    refused = true;
  }
}

function look(longest) {
  try {
    return { text: read(longest), blocked: false, tried, refused };
  } catch {
    return { text: null, blocked: true, tried, refused };
  }
}

// Streamlit calls this whenever `data` changes, but cleans up only after the last call.
export default function ({ data, setStateValue }) {
  const { write, received, longest, onlyForOwnCards } = data;
  let told = received;
  function tell() {
    const report = look(longest);
    if (onlyForOwnCards && !report.text?.includes('"own_cards"')) return;
    if (told && Object.keys(report).every((name) => report[name] === told[name])) return;
    told = report;
    setStateValue("report", report);
  }

  if (write && write.id !== tried) carryOut(write, longest);
  tell();

  listeners?.abort();
  const own = (listeners = new AbortController());
  for (const event of ["storage", "pageshow", "focus"]) {
    window.addEventListener(event, tell, { signal: own.signal });
  }
  return () => own.abort();
}
