// Reads [{blocks, users}] as JSON, and prints a likeness of each as HTML.
import { json } from "node:stream/consumers";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { Message } from "slack-blocks-to-jsx";

const { messages, logo } = await json(process.stdin);
const time = new Date("2027-03-02T10:00:00Z");
const html = messages.map(({ blocks, users, theme }) =>
  renderToStaticMarkup(
    createElement(Message, { name: "teabot", logo, time, blocks, theme, data: { users } }),
  ),
);
console.log(JSON.stringify(html));
