// The connection to the server. A command is kept until it is answered, through reloads too.

const RETRY_MS = 300;
const SILENCE_MS = 2500;
const STORE = `outbox ${location.pathname}`;

const handlers = new Map();
const outbox = new Map(JSON.parse(sessionStorage.getItem(STORE) ?? "[]"));
let socket, server, heardAt = 0, clockOffset = 0;

/** The latest value of each state that the server has sent. */
export const state = {};
export const serverTime = () => Date.now() / 1000 + clockOffset;
export const isPending = (...types) => [...outbox.values()].some((e) => types.includes(e.command.type));

export function on(type, handler) {
  handlers.set(type, [...(handlers.get(type) ?? []), handler]);
}

function emit(type, ...details) {
  for (const handler of handlers.get(type) ?? []) handler(...details);
}

export function send(command) {
  const id = crypto.randomUUID();
  outbox.set(id, { command, givenAt: Date.now(), server: "" });
  transmit(id);
  save();
}

/** For what is worthless unless it arrives at once. */
export function sendNow(command) {
  if (server && !socket.bufferedAmount) socket.send(JSON.stringify({ command }));
}

export function sendSound(bytes) {
  if (server) socket.send(bytes);
}

function transmit(id) {
  if (!server) return;
  const entry = outbox.get(id);
  entry.server ||= server;
  entry.sentAt = Date.now();
  const age = (Date.now() - entry.givenAt) / 1000;
  socket.send(JSON.stringify({ id, age, server: entry.server, command: entry.command }));
}

function save() {
  sessionStorage.setItem(STORE, JSON.stringify([...outbox]));
}

function refuse(id, reason) {
  const { command } = outbox.get(id);
  outbox.delete(id);
  save();
  emit("refused", reason, command);
}

function receive(item) {
  if (item.type === "hello") {
    server = item.server;
    clockOffset = item.time - Date.now() / 1000;
    for (const id of outbox.keys()) transmit(id);
    save();
    emit("connection", "");
  } else if (item.type === "answer") {
    if (item.refusal && outbox.has(item.id)) refuse(item.id, item.refusal);
    outbox.delete(item.id);
    save();
  } else if ("value" in item) {
    state[item.type] = item.value;
    emit(item.type, item.value);
  } else {
    emit(item.type, item);
  }
}

async function lose(event) {
  socket.onmessage = socket.onclose = server = null;
  socket.close();
  const wasTooBig = event?.code === 1009;
  if (wasTooBig) for (const id of outbox.keys()) refuse(id, "That is too long to send.");
  emit("connection", event?.reason || "Reconnecting…");
  const page = await fetch("./", { signal: AbortSignal.timeout(SILENCE_MS) }).catch(() => null);
  if (page?.status === 403) emit("connection", "This run is over. Ask for a new link.");
  else setTimeout(connect, event?.reason ? 10 * RETRY_MS : RETRY_MS);
}

export function connect() {
  socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  socket.onclose = lose;
  socket.onmessage = (message) => {
    heardAt = Date.now();
    JSON.parse(message.data).forEach(receive);
  };
}

// A dead connection can look open for minutes, and would swallow a stop.
setInterval(() => {
  const overdue = (entry) => Date.now() - Math.max(entry.sentAt, heardAt) > SILENCE_MS;
  if (server && [...outbox.values()].some(overdue)) lose();
}, 500);
