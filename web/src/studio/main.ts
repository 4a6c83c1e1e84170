import "./studio.css";
import "./editors.css";
import { h } from "../ui/dom";
import { call, explain, type OnDisk } from "./api";
import { Disk } from "./Disk";
import { Draft } from "./Draft";
import { notify } from "./notices";
import { Studio } from "./Studio";

async function start(): Promise<void> {
  const { others } = await call<{ others: string }>("GET", "stamp");
  const { name, folder, ...file } = await call<OnDisk & { name: string; folder: string }>("GET", "file");
  const draft = new Draft(await Draft.read(file.text), (error) => notify(explain(error), "error"));
  const disk = new Disk(draft, file, `${folder}/${name}`, others);
  await disk.start();
  new Studio(document.body, draft, disk, name);
}

start().catch((error) => document.body.replaceChildren(h("pre", { class: "failure", role: "alert" }, explain(error))));
