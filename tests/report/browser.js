// Added to a report by ./browser. It works the page with keys and pointer, and reads what shows.
"use strict";

const outcomes = [];

function check(what, holds) {
  outcomes.push(holds ? "" : what);
}

// Decoding a picture takes real time, which this browser's virtual clock skips over.
async function until(condition) {
  for (let turn = 0; turn < 20000 && !condition(); turn++) {
    await new Promise((resolve) => setTimeout(resolve, 1));
  }
  return condition();
}

function press(key) {
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}

function type(text) {
  input("filter").value = text;
  input("filter").dispatchEvent(new Event("input"));
}

function text(id) {
  return element(id).textContent;
}

function listed() {
  return Array.from(element("shots").children).filter((item) => !item.hidden).map((item) => item.title);
}

function onCanvas(x, y, pane) {
  const origin = originOf(pane);
  return [origin.x + (x + 0.5) * viewer.scale, origin.y + (y + 0.5) * viewer.scale];
}

function shown(x, y, pane = 0) {
  return painter.getImageData(...onCanvas(x, y, pane), 1, 1).data.slice(0, 3).join();
}

function pointAt(x, y) {
  const frame = canvas.getBoundingClientRect();
  const [left, top] = onCanvas(x, y, 0);
  canvas.dispatchEvent(new PointerEvent("pointermove", { clientX: frame.left + left, clientY: frame.top + top }));
}

async function checkModes() {
  check("side by side", shown(41, 10, 0) === "100,100,100" && shown(41, 10, 1) === "100,100,101");
  press("2");
  check("slider, right of the line", shown(41, 10) === "100,100,101");
  input("split").value = "95";
  input("split").dispatchEvent(new Event("input"));
  check("slider, left of the line", shown(41, 10) === "100,100,100");
  press("3");
  const first = shown(41, 10);
  check("blink", await until(() => shown(41, 10) !== first));
  press("4");
  check("heat map", shown(41, 10) === "60,110,255" && shown(20, 20) === "14,14,14");
  const scale = viewer.scale;
  press("z");
  check("zoom to the change", viewer.scale > 2 * scale && viewer.x === 42 && viewer.y === 11);
}

async function driveSmall() {
  const hostile = "<img src=x onerror=document.title='hacked'></script" + ">";
  check("failures first", listed().join() === "it's <b>changed,new,a passing one");
  check("pictures", await until(() => viewer.pictures));
  check("approve command", text("approve").endsWith(" approve 'suite/it'\\''s <b>changed.scene.json'"));
  check("attribution", document.querySelector("tbody tr").textContent === `${hostile}8100.0%`);
  check("a quoted name", element("message").querySelector("code").textContent === hostile);
  check("a name with backticks", make("p", withNames("on `` a`b ``, `c` or `")).textContent === "on a`b, c or `");
  pointAt(41, 10);
  check("the pixel under the cursor", /\(41, 10\).*golden 100 100 100.*actual 100 100 101/.test(text("readout")));
  check("the object under the cursor", text("readout").includes(hostile));
  pointAt(39, 10);
  check("the background under the cursor", text("readout").includes("(background)"));
  await checkModes();
  check("names stay text", !document.querySelector("img, b") && document.title !== "hacked");

  press("j");
  check("next shot", text("name") === "new" && (await until(() => viewer.pictures)) && !hasMode("heat"));
  type("PASSING");
  check("filter", listed().join() === "a passing one" && element("approval").hidden);
  type("");
  input("failures-only").click();
  check("failures only", listed().length === 2 && text("name") === "it's <b>changed");
  await until(() => viewer.pictures);
  press("1");
  press("z");
}

async function driveLarge() {
  check("all are listed", listed().length === 2000);
  check("the last picture is not in the page", !document.getElementById("pictures-1999"));
  type("shot.2000");
  check("it loads on demand", (await until(() => viewer.pictures)) && viewer.pictures.width === 128);
  type("");
  press("k");
  check("previous shot", text("name") === "shot.1999" && (await until(() => viewer.pictures)));
}

(run.shots.length < 10 ? driveSmall() : driveLarge())
  .catch((error) => check(String(error), false))
  .then(() => {
    const failed = outcomes.filter(Boolean);
    const line = `${failed.map((what) => `${what}; `).join("")}${outcomes.length - failed.length} passed, ${failed.length} failed`;
    element("keys").append(Object.assign(make("output", [line]), { id: "outcome" }));
  });
