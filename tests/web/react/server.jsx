import { renderToString } from "react-dom/server";
import { OnlineGame } from "./inviting.tsx";
import { Game } from "./sample.tsx";

globalThis.fetch = () => process.exit(1);
console.log(renderToString(<Game />));
console.log(renderToString(<OnlineGame />));
