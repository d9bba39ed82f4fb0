// Steps through the games of a page. Every position arrives as a list of sprites and
// squares, so this knows no rules. page.go and section.go describe the data.
"use strict";

const SIDE = 100; // of a square
const SQUARE_CODE = "?".charCodeAt(0);
const SWIPE_PIXELS = 40;

const byId = id => document.getElementById(id);
const { sprites, phrases } = JSON.parse(byId("shared").textContent);
const articles = [...document.querySelectorAll(".game")];
const opened = new Map(); // games by their article
let game; // the one that is shown

// readGame returns an article's data, with the elements and the children of each position.
function readGame(article) {
  const data = JSON.parse(article.querySelector("script").textContent);
  const children = data.parents.map(() => []);
  const comments = data.parents.map(() => []);
  const buttons = [];
  data.parents.forEach((parent, position) => children[parent]?.push(position));
  for (const comment of article.querySelectorAll("[data-position]")) {
    comments[comment.dataset.position].push(comment);
  }
  for (const button of article.querySelectorAll(".moves button")) {
    buttons[button.value] = button;
    button.tabIndex = -1; // The arrow keys move among them.
  }
  return { ...data, article, children, comments, buttons };
}

function showGame(article) {
  game?.article.classList.remove("shown");
  if (!opened.has(article)) opened.set(article, readGame(article));
  game = opened.get(article);
  article.classList.add("shown");
  article.querySelector(".stage").append(byId("viewer"));
  byId("views").hidden = game.views.length === 1;
  byId("view-key").hidden = game.views.length === 1;
  markCurrent(document.querySelector(".contents ol"), document.querySelector(`.contents [href="#${article.id}"]`));
  setView(game.view);
}

// markCurrent marks one element of a list, or none, and scrolls only the list to show it.
function markCurrent(list, element) {
  list?.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (!element) return;
  element.setAttribute("aria-current", "true");
  const top = element.offsetTop - list.scrollTop;
  if (top < 0 || top > list.clientHeight * 0.75) list.scrollTop = element.offsetTop - list.clientHeight / 3;
}

function setView(view) {
  game.view = view;
  for (const button of byId("views").children) button.setAttribute("aria-pressed", Number(button.value) === view);
  game.views[view].moves?.forEach((phrase, position) => {
    if (position > 0) game.buttons[position].querySelector("b").textContent = phrases[phrase];
  });
  go(game.position);
}

// go shows a position. It ignores one that does not exist, such as the start's parent.
function go(position) {
  if (!(position in game.parents)) return;
  game.position = position;
  game.article.classList.toggle("stepped", position > 0);
  const list = game.article.querySelector(".moves");
  const listHadFocus = list.contains(document.activeElement);
  markCurrent(list, game.buttons[position]);
  if (position === 0) list.scrollTop = 0;
  if (listHadFocus) game.buttons[position]?.focus({ preventScroll: true });
  for (const id of ["start", "back"]) byId(id).setAttribute("aria-disabled", position === 0);
  for (const id of ["forward", "end"]) byId(id).setAttribute("aria-disabled", game.children[position].length === 0);
  drawBoard();
  drawCaption();
}

// placedSprites applies the changes that lead to the position, and returns the result by layer.
function placedSprites() {
  const placed = new Map();
  for (let position = game.position; position >= 0; position = game.parents[position]) {
    for (const [, id, codes] of game.views[game.view].changes[position].matchAll(/(\d+)(\D+)/g)) {
      for (const code of codes) {
        const wasThere = placed.delete(id + code);
        if (!wasThere) placed.set(id + code, { ...sprites[id], id, square: code.charCodeAt(0) - SQUARE_CODE });
      }
    }
  }
  return [...placed.values()].sort((a, b) => a.layer - b.layer || a.square - b.square || a.id - b.id);
}

let drawn = new Map(); // the board's elements, by what they show and where

// drawUses makes the board a list of use elements, each given as an ID and a transform. It
// leaves alone those that are there already, since a browser is slow to build them.
function drawUses(uses) {
  const board = byId("board");
  const wanted = new Map();
  for (const [id, transform] of uses) {
    let element = drawn.get(id + transform);
    if (!element) {
      element = document.createElementNS(board.namespaceURI, "use");
      element.setAttribute("href", "#" + id);
      element.setAttribute("transform", transform);
    }
    wanted.set(id + transform, element);
  }
  for (const [key, element] of drawn) {
    if (!wanted.has(key)) element.remove();
  }
  [...wanted.values()].forEach((element, index) => {
    if (board.children[index] !== element) board.insertBefore(element, board.children[index] ?? null);
  });
  drawn = wanted;
}

function drawBoard() {
  const uses = [[game.flipped ? "from-black" : "from-white", "translate(0 0)"]];
  const squaresByLabel = {};
  for (const { id, square, label, turns } of placedSprites()) {
    const file = square % 8;
    const rank = Math.floor(square / 8);
    const [column, row] = game.flipped ? [7 - file, rank] : [file, 7 - rank];
    const turn = game.flipped && turns ? ` rotate(180 ${SIDE / 2} ${SIDE / 2})` : "";
    uses.push(["s" + id, `translate(${column * SIDE} ${row * SIDE})${turn}`]);
    if (label) {
      squaresByLabel[label] ??= [];
      squaresByLabel[label].push("abcdefgh"[file] + (rank + 1));
    }
  }
  drawUses(uses);
  const clauses = Object.keys(squaresByLabel).sort().map(label => `${label}: ${squaresByLabel[label].join(", ")}.`);
  byId("board").setAttribute("aria-label", clauses.join(" "));
  (game.flipped ? ["top", "bottom"] : ["bottom", "top"]).forEach((id, color) => {
    byId(id).textContent = game.players[color];
    byId(id).classList.toggle("black", color === 1);
  });
}

const siblings = () => game.children[game.parents[game.position]] ?? [];

function drawCaption() {
  const move = document.createElement("b");
  move.textContent = game.buttons[game.position]?.textContent ?? "";
  byId("news").replaceChildren(move, " ", phrases[game.views[game.view].news[game.position]]);
  const remarks = game.comments[game.position].flatMap(comment => [...comment.cloneNode(true).children]);
  byId("remarks").replaceChildren(...remarks);
  const others = siblings().filter(position => position !== game.position).map(position => {
    const button = document.createElement("button");
    button.value = position;
    button.textContent = game.buttons[position].textContent;
    return button;
  });
  byId("instead").replaceChildren(others.length > 0 ? "Instead: " : "", ...others);
}

const actions = {
  start: () => go(0),
  back: () => go(game.parents[game.position]),
  forward: () => go(game.children[game.position][0]),
  end() {
    let position = game.position;
    while (game.children[position].length > 0) position = game.children[position][0];
    go(position);
  },
  flip() {
    game.flipped = !game.flipped;
    drawBoard();
  },
  save() {
    const games = [...document.querySelectorAll(".pgn pre")].map(pgn => pgn.textContent + "\n\n");
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob(games, { type: "application/x-chess-pgn" }));
    link.download = document.title + ".pgn";
    link.click();
  },
};

function switchVariation(offset) {
  const choices = siblings();
  go(choices.at((choices.indexOf(game.position) + offset) % choices.length));
}

function actionOfKey(key) {
  const hasVariations = siblings().length > 1; // Otherwise the keys scroll, as usual.
  switch (key) {
    case "ArrowLeft": return actions.back;
    case "ArrowRight": return actions.forward;
    case "ArrowUp": return hasVariations && (() => switchVariation(-1));
    case "ArrowDown": return hasVariations && (() => switchVariation(1));
    case "Home": return actions.start;
    case "End": return actions.end;
    case "f": case "F": return actions.flip;
    case "v": case "V": return () => setView((game.view + 1) % game.views.length);
  }
}

document.addEventListener("keydown", event => {
  if (event.ctrlKey || event.altKey || event.metaKey || event.target.closest?.(".crosstable")) return;
  const action = actionOfKey(event.key);
  if (!action) return;
  event.preventDefault();
  action();
});

document.addEventListener("click", event => {
  const button = event.target.closest("button");
  if (!button) return;
  if (button.id) {
    actions[button.id]();
  } else if (button.closest("#views")) {
    setView(Number(button.value));
  } else {
    go(Number(button.value));
    byId("board").scrollIntoView({ block: "nearest" });
  }
});

// A swipe turns the position as it would a page. A tap goes the way of its half of the board.
let pressedAt;
byId("board").addEventListener("pointerdown", event => {
  pressedAt = event.isPrimary && event.button === 0 ? event.clientX : undefined;
});
byId("board").addEventListener("pointerup", event => {
  if (pressedAt === undefined) return;
  const distance = event.clientX - pressedAt;
  pressedAt = undefined;
  const box = byId("board").getBoundingClientRect();
  const isForward = Math.abs(distance) >= SWIPE_PIXELS ? distance < 0 : event.clientX > box.left + box.width / 2;
  if (isForward) actions.forward(); else actions.back();
});

const linkedArticle = () => articles.find(article => "#" + article.id === (location.hash || "#game-1"));

addEventListener("hashchange", () => {
  const article = linkedArticle();
  if (!article) return;
  showGame(article);
  if (!location.hash) return;
  article.scrollIntoView();
  article.querySelector("header h2")?.focus({ preventScroll: true });
});

// The diagram of each game's last position is costly to draw, so it waits for a printer.
addEventListener("beforeprint", () => {
  for (const diagram of document.querySelectorAll(".stage noscript")) diagram.outerHTML = diagram.textContent;
});

byId("viewer").hidden = false;
showGame(linkedArticle() ?? articles[0]);
