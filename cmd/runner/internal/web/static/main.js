// Puts the page together.

import { takeAssets } from "./assets.js";
import { Connection } from "./connection.js";
import { chooseRate } from "./rate.js";
import { Replica } from "./replica.js";
import { Seeking } from "./seeking.js";
import { mountAdmission } from "./shell/admission.js";
import { mountBindings } from "./shell/bindings.js";
import { Controls } from "./shell/controls.js";
import { takeCredential } from "./shell/credential.js";
import { mountEnding } from "./shell/ending.js";
import { mountFaults } from "./shell/faults.js";
import { mountFeed } from "./shell/feed.js";
import { Hud } from "./shell/hud.js";
import { Identity } from "./shell/identity.js";
import { listenToKeyboard } from "./shell/keyboard.js";
import { mountLoading } from "./shell/loading.js";
import { mountLobby } from "./shell/lobby.js";
import { listenToMouse } from "./shell/mouse.js";
import { mountNaming } from "./shell/naming.js";
import { mountOutage } from "./shell/outage.js";
import { mountPrompts } from "./shell/prompts.js";
import { mountRefusals } from "./shell/refusals.js";
import { ScreenKeys } from "./shell/screens/keys.js";
import { Screens } from "./shell/screens/screens.js";
import { Session } from "./shell/session.js";
import { mountSettings } from "./shell/settings.js";
import { mountToasts } from "./shell/toasts.js";
import { mountTopBar } from "./shell/top-bar.js";
import { mountWaiting } from "./shell/waiting.js";
import { Stage } from "./stage/stage.js";
import { mountTools } from "./tools/tools.js";

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

takeCredential();
const identity = new Identity();
await identity.claim();

const query = new URLSearchParams(location.search);
const address = new URL("ws", location.href);
address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
const connection = new Connection(address.href, query.get("token") ?? "");
const { rate, problem: badRate } = chooseRate(query);
connection.rate = rate;
const replica = new Replica();
const stage = new Stage(part("stage"), replica);
connection.on("lobby", takeAssets);
connection.on("snapshot", takeAssets);
connection.on("*", (message) => replica.apply(message));
connection.on("*", (message) => stage.receive(message));

const session = new Session(connection, replica, identity);
// A link that differs only after the # does not load the page again.
window.addEventListener("hashchange", () => takeCredential() && session.play());
const seeking = new Seeking(connection);
const page = { connection, replica, stage, session, seeking };
session.watch(() => {
  document.body.dataset.screen = session.screen;
  stage.setActive(session.screen === "game");
});

/** @type {{ inspect(id: number): void } | undefined} */
let tools;
connection.on("welcome", () => {
  if (!connection.designer) return;
  tools ??= mountTools({ toolbar: part("toolbar"), dock: part("dock"), scrubber: part("scrubber") }, page);
});

const controls = new Controls(page);
stage.followAim(() => controls.aim.recent);
const hud = new Hud(part("hud"), page);
const screens = new Screens({ layer: part("modals"), hud, banners: part("banners") }, page);
listenToKeyboard(controls, new ScreenKeys(screens, controls, stage.canvas));
listenToMouse(page, controls, (x, y) => tools?.inspect(stage.pick(x, y)));

mountTopBar(part("place"), part("menu"), page);
mountSettings(part("menu"), page, controls);
mountLobby(part("lobby"), page);
mountNaming(part("naming"), page);
mountWaiting(part("waiting"), page);
mountLoading(part("loading"), page);

mountBindings(hud.slot("top_left"), page);
mountFeed(hud.slot("top_right"), page);
mountRefusals(part("hud"), page);

mountOutage(part("notices"), page);
mountAdmission(part("notices"), page);
mountPrompts({ banners: part("banners"), hud: part("hud"), bottom: hud.slot("bottom") }, page);
mountEnding(part("banners"), page);
mountFaults(part("notices"), page);
mountToasts(part("notices"), page);
if (badRate) session.tell(badRate);

Object.assign(globalThis, { lyrebird: { connection, replica, stage } });
connection.connect();
