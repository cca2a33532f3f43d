// Reads [{blocks, users, theme, time}] as JSON, and prints a likeness of each as HTML.
import { json } from "node:stream/consumers";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { Message } from "slack-blocks-to-jsx";

const { messages, logo } = await json(process.stdin);
const html = messages.map(({ blocks, users, theme, time }) =>
  renderToStaticMarkup(
    createElement(Message, {
      name: "teabot",
      logo,
      time: new Date(time),
      blocks,
      theme,
      data: { users },
    }),
  ),
);
console.log(JSON.stringify(html));
