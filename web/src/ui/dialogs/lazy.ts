// What a first spin does not need. It loads as one file when the player first opens any of it.
import "../styles/forms.css";
import "../styles/tabs.css";
import "../styles/menu.css";

export { menu } from "../menu/menu";
export { autoplayDialog } from "./autoplay";
export { modesDialog } from "./modes";
export { stakesDialog } from "./stakes";
export { tutorial } from "./tutorial";
