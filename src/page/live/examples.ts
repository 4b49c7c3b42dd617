export const EXAMPLES = {
  en: `Captain Ilse Varga brought the ferry in an hour late. She had steered it through fog since dawn, and her hands were stiff. On the quay stood Tobias Wren, the harbour clerk, with his ledger under his arm.

“You are late, Captain,” he said.

“I am alive,” said Varga. “Write that in your book, Mr. Wren.”

The last to come ashore was Nora Quill. She had a violin and nowhere to sleep, so Wren gave her an address.`,
  de: `Marta Lindner kam spät zur Mühle. Sie hatte den ganzen Tag im Regen gestanden, und ihre Schuhe waren nass. An der Tür wartete Herr von Aschau mit seiner Laterne.

»Sie kommen spät, Fräulein Lindner«, sagte er.

»Ich komme, wann ich kann«, erwiderte Marta. »Haben Sie Jonas gesehen?«

Aschau hob die Laterne und ging voran. Marta folgte ihm die Treppe hinauf.`,
};
