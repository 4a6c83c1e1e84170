import "../ui/styles/base.css";
import "./lobby.css";
import { Lobby } from "./Lobby";

const root = document.getElementById("lobby");
if (root) new Lobby(root).start();
