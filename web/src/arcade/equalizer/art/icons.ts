// Icons of 9 pixels a side, and digits of 5 by 7.
import { INK, Pixels, WHITE } from "./Pixels";

const PALETTE = {
  k: INK,
  w: WHITE,
  r: 0xf2564e,
  o: 0xff9a3d,
  y: 0xffd75e,
  b: 0x6fb8f7,
  g: 0x6fd67a,
  v: 0xc59bf5,
  p: 0xff9fc0,
};

// biome-ignore format: one icon a line
const ICONS = {
  hit: "y...y...y .y.yyy.y. ..yywyy.. .yywwwyy. yywwwwwyy .yywwwyy. ..yywyy.. .y.yyy.y. y...y...y",
  chip: "......oo. ..oo..oo. .oooo.... ooyooo..o oyoooo... oooooo.o. .oooo.... ......oo. ...o..oo.",
  heal: "......... .ggg.ggg. gwggggggg ggggggggg ggggggggg .ggggggg. ..ggggg.. ...ggg... ....g....",
  tie: "......... yyyyyyyyy yyyyyyyyy ......... ......... yyyyyyyyy yyyyyyyyy ......... .........",
  burn: "....r.... ...rr.... ...rrr.r. .r.rorrr. .rroorrr. rrooyoorr rroyyyorr .roywyor. ..roooor.",
  shield: "bbbbbbbbb bwwwbbbbb bwwwbbbbb bwwwbbbbb bbbbbwwwb .bbbbwwb. .bbbbwwb. ..bbbbb.. ....b....",
  power: "......www .....wwww ....wwww. .y.wwww.. .yywww... ..yyw.... .ooyyy... ooo..y... oo.......",
  draw: "...bbbbbb ...bbbbbb wwwwww.bb wwwwww.bb wwrrww.bb wwrrww.bb wwwwww.bb wwwwww... wwwwww...",
  again: "g...g.... gg..gg... ggg.ggg.. gggggggg. ggggggggg gggggggg. ggg.ggg.. gg..gg... g...g....",
  stall: "ooooooooo .wyyyyyw. ..wyyyw.. ...wyw... ....y.... ...w.w... ..w.y.w.. .wyyyyyw. ooooooooo",
  overtime: "..yyyyy.. .ywwwwwy. ywwwkwwwy ywwwkwwwy ywwwkkkwy ywwwwwwwy ywwwwwwwy .ywwwwwy. ..yyyyy..",
  stealth: "......... ..vvvvv.. .vwwwwwv. vwwkkkwwv vwwkkkwwv .vwwwwwv. ..vvvvv.. ......... .........",
  wild: ".wwwwwww. wwwwwwwww wwrwwwrww wwwwwwwww wwwwrwwww wwwwwwwww wwrwwwrww wwwwwwwww .wwwwwww.",
  endure: "......... ......... .yy...yy. y..y.y..y y...y...y y..y.y..y .yy...yy. ......... .........",
  fury: "..r...r.. ..r...r.. rrr...rrr ......... ......... ......... rrr...rrr ..r...r.. ..r...r..",
  eraser: ".....pp.. ....pppp. ...pppppp ..wpppppp .wwwpppp. wwwwwpp.. wwwwww... .wwww.... ..ww.....",
  star: "....y.... ....y.... ...yyy... yyyywyyyy .yyyyyyy. ..yyyyy.. ..yyyyy.. .yyy.yyy. .y.....y.",
};

export type Icon = keyof typeof ICONS;

/** With its outline, 11 pixels a side. */
export function paintIcon(icon: Icon): Pixels {
  const pixels = new Pixels(11);
  const outline = Object.fromEntries(Object.keys(PALETTE).map((letter) => [letter, INK]));
  for (const [x, y] of [
    [0, 1],
    [2, 1],
    [1, 0],
    [1, 2],
  ] as const)
    pixels.stamp(x, y, ICONS[icon], outline);
  return pixels.stamp(1, 1, ICONS[icon], PALETTE);
}

// biome-ignore format: one letter a line
const GLYPHS: Record<string, string> = {
  "0": ".###. ##.## ##.## ##.## ##.## ##.## .###.",
  "1": ".##. ###. .##. .##. .##. .##. ####",
  "2": "####. ...## ...## .###. ##... ##... #####",
  "3": "####. ...## ...## .###. ...## ...## ####.",
  "4": "##.## ##.## ##.## ##### ...## ...## ...##",
  "5": "##### ##... ####. ...## ...## ...## ####.",
  "6": ".###. ##... ####. ##.## ##.## ##.## .###.",
  "7": "##### ...## ...## ..##. ..##. .##.. .##..",
  "8": ".###. ##.## ##.## .###. ##.## ##.## .###.",
  "9": ".###. ##.## ##.## ##.## .#### ...## .###.",
  "+": "..... ..#.. ..#.. ##### ..#.. ..#.. .....",
  "−": ".... .... .... #### .... .... ....",
  "×": "..... #...# .#.#. ..#.. .#.#. #...# .....",
  "÷": "..... ..#.. ..... ##### ..... ..#.. .....",
  "=": ".... .... #### .... #### .... ....",
  "?": ".###. ##.## ...## ..##. ..##. ..... ..##.",
};

/** An SVG path of `text`, 7 units high. */
export function lettering(text: string): { path: string; width: number } {
  let [path, left] = ["", 0];
  for (const letter of text) {
    const rows = GLYPHS[letter]?.split(" ") ?? [""];
    for (const [y, row] of rows.entries()) {
      for (const run of row.matchAll(/#+/g)) path += `M${left + run.index} ${y}h${run[0].length}v1h-${run[0].length}z`;
    }
    left += (rows[0]?.length ?? 0) + 1;
  }
  return { path, width: left - 1 };
}
