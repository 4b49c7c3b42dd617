/** The fixed parts of both pages. No user's text is ever put into these but through `escaped`. */

export function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

const EDITOR = `<section id="editor">
<p id="purpose">Type or paste English or German text, and see who each “he”, “she” and quote belongs to.</p>
<form id="token-form" hidden><label>This server needs its token <input id="token" type="password" autocomplete="off" required></label><button>Connect</button></form>
<textarea id="input" aria-label="Your text" placeholder="Your text" autofocus></textarea>
<div class="row">
<button id="example">Example</button><button id="clear">Clear</button>
<select id="language" aria-label="Language"><option value="auto">Auto-detect<option value="en">English<option value="de">German</select>
<span class="exports">Download
<button id="export-text" title="The text with names in place of its pronouns">Text</button><button id="export-cast" title="A table of the people">Cast</button><button id="export-json" title="Every entity, mention and quote">JSON</button></span>
</div>
<p id="status" role="status"></p>
</section>`;

const KEEPING = {
  book: `Your changes stay in this browser. To keep them, and to let them guide the rest of the text, download them and resolve it again with <code>--cast <span id="corrections-name"></span></code>.`,
  live: "The text is read again with each correction, so one can mend what follows it too.",
};

const KEYS = [
  ["n p", "next and previous of what is chosen"],
  ["→ ←", "next and previous mention or quote"],
  ["d", "only the doubtful ones"],
  ["y", "this one is right"],
  ["g", "give it to someone else"],
  ["e", "edit the character"],
  ["u", "undo"],
  ["/", "search the cast"],
  ["c", "chapters"],
  ["Esc", "let go"],
].map(([keys, meaning]) => `<dt><kbd>${keys}</kbd><dd>${meaning}`);

const DIALOGS = `<dialog id="picker" aria-labelledby="picker-title">
<div class="row"><h2 id="picker-title"></h2><button class="cancel">Cancel</button></div>
<input id="picker-query" type="search" aria-label="Name" maxlength="100" autocomplete="off" autofocus>
<label class="tick"><input id="picker-box" type="checkbox"><span id="picker-option"></span></label>
<ul id="picker-list" class="list"></ul>
</dialog>
<dialog id="character" aria-label="Edit a character"><form>
<label>Name <input id="character-name" required maxlength="200" pattern="[^;\\|]*[^;\\|\\s][^;\\|]*" title="A name, with no ; or | in it" autocomplete="off"></label>
<label>Also called (separated by ;) <textarea id="character-aliases" rows="2" maxlength="2000"></textarea></label>
<div class="row">
<label>Pronouns <select id="character-pronouns"><option value="">unknown<option>she<option>he<option>they<option>it</select></label>
<label>Kind <select id="character-class"><option>person<option>place<option>organization<option>vehicle<option>other</select></label>
<label>Narrates <select id="character-narrates"><option value="none">nothing<option value="all">the text<option value="some">some chapters</select></label>
</div>
<div id="character-chapters"></div>
<div class="row"><button type="button" id="character-join">Join with…</button><button type="button" id="character-dismiss">Not a person</button>
<span class="ends"><button type="button" class="cancel">Cancel</button><button class="primary">Save</button></span></div>
</form></dialog>`;

export function bodyOf(title: string, page: "book" | "live"): string {
  return `<body class="${page}">
<header><h1 id="title">${escaped(title)}</h1><select id="files" aria-label="File" hidden></select></header>
<div id="where"><button id="chapter" title="Chapters" hidden></button></div>
<nav aria-label="Views">
<button id="text-tab">Text</button><button id="cast-tab">Cast</button><button id="network-tab">Network</button><button id="chapters-tab">Chapters</button><button id="corrections-tab">Corrections <span id="change-count"></span></button>
</nav>
<aside id="cast-panel" aria-label="Cast">
<input id="search" type="search" aria-label="Search the cast" placeholder="Search the cast" autocomplete="off">
<ul id="cast" class="list"></ul>
</aside>
<aside id="network-panel" aria-label="Network" hidden>
<select id="ranking" aria-label="What ties are ranked by"><option value="speech">Who talks with whom<option value="paragraphs">Who shares paragraphs</select>
<svg id="network" viewBox="-185 -105 370 210" role="img" aria-label="Network of the main characters"></svg>
<h2 id="ties-of"></h2><ol id="ties" class="list"></ol>
</aside>
<aside id="chapters-panel" aria-label="Chapters" hidden><ol id="chapters" class="list"></ol></aside>
<aside id="corrections-panel" aria-label="Corrections" hidden>
<p>Choose a mention or a quote to give it to someone else, or to join, rename or dismiss its character. A wavy line or a dashed name marks what the model doubts. ${KEEPING[page]}</p>
<div class="row"><button id="save" class="primary">Download corrections</button><button id="undo">Undo</button></div>
<label class="tick"><input id="whole-cast" type="checkbox"> Also list those whom I have not corrected, and keep them as they are</label>
<ul id="warnings"></ul><ul id="changes"></ul>
<dl id="keys">${KEYS.join("")}</dl>
</aside>
<main id="text-panel">
${page === "live" ? EDITOR : ""}
<article id="text" tabindex="0" aria-label="The text"><p class="note">Opening… This page needs JavaScript.</p></article>
<footer>
<div id="inspector" class="row" hidden><span id="about" role="status"></span>
<span class="ends"><button id="confirm">Right <kbd>y</kbd></button><button id="give">Someone else <kbd>g</kbd></button><button id="edit">Edit character <kbd>e</kbd></button></span></div>
<div id="stepper" class="row"><span id="trail"></span><span id="position"></span>
<span class="ends"><button id="previous" aria-label="Previous">‹ <kbd>p</kbd></button><button id="next" aria-label="Next">› <kbd>n</kbd></button><button id="doubtful" title="Step through what the model is unsure of">Doubtful <kbd>d</kbd></button><button id="release">Let go <kbd>Esc</kbd></button></span></div>
</footer>
</main>
${DIALOGS}`;
}
