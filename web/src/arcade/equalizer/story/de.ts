import type { Story } from "./types";

export const de: Story = {
  prologue:
    "In Mathematica gehört jeder zu einer von vier Städten und kennt eine Rechenart. Nur der Equalizer, zwei goldene Balken über der Hauptstadt, hält die vier zusammen. Heute Nacht hat ihn das Quadratische I gestohlen, und nun geht nichts mehr auf. Jemand muss losziehen.",
  epilogue:
    "Du trägst den Equalizer heim, aber nicht allein. Diesmal hängt er tiefer, wo alle ihn erreichen, und die Tore der vier Städte werden ausgehängt. Denn das Zeichen hat nie gesagt, dass zwei Seiten gleich aussehen. Es sagt, dass sie gleich viel wert sind.",
  teacher: "Professor Strich",
  cards: {
    compound: "Zinseszins",
    countdown: "Countdown",
    carry: "Eins im Sinn",
    borrow: "Eins geborgt",
    brackets: "Klammern",
    pause: "Lange Pause",
    doubleTime: "Doppelte Zeit",
    halfTime: "Halbzeit",
    roundUp: "Aufrunden",
    roundDown: "Abrunden",
    tripler: "Hoch drei",
    remainder: "Rest",
    guess: "Gut geschätzt",
    margin: "Randnotiz",
    whisper: "Flüstern",
    mirage: "Trugbild",
    bulwark: "Bollwerk",
    wisp: "Irrlicht",
    digits: "Endlose Ziffern",
  },
  heroes: {
    ada: { name: "Ada", about: "Eine Bäckerin aus Summhafen. Für sie wird alles besser, wenn man etwas dazugibt." },
    minna: { name: "Minna", about: "Eine Bildhauerin aus Mindern, die wegschlägt, was nicht zur Form gehört." },
    max: { name: "Max", about: "Ein Hasenzüchter aus Vielfach. Er begann mit zweien und hat seither keine Ruhe." },
    divya: { name: "Divya", about: "Eine Richterin aus Gleichteil, die jeden Kuchen so schneidet, dass keiner klagt." },
  },
  fights: {
    roundling: {
      place: "Zählwiese",
      enemy: "Rundling",
      before:
        "Die Schafe der Wiese gehen nicht mehr auf. Ein wabbeliger Rundling hat sie gerundet, und die Richtung ist ihm egal.",
      after:
        "Der Rundling kullert schmollend davon. Ein Schäfer aus einer anderen Stadt hat zugesehen und zeigt dir Karten, die deine Lehrer nie erlaubt haben.",
    },
    negabat: {
      place: "Minuspass",
      enemy: "Negamaus",
      before:
        "Der Weg steigt an der Null vorbei und immer weiter. Am letzten Meilenstein hängt etwas kopfüber und sagt zu allem Nein.",
      after:
        "„Nicht übel“, sagt Negamaus, und Netteres hat sie nie gesagt. In der Gipfelhütte tauscht ein Fremder ein zweites Geheimnis gegen die Hälfte deiner Suppe.",
    },
    iota: {
      place: "Als-ob-Moor",
      enemy: "Kobold Iota",
      before:
        "„Es heißt, ich sei nicht reell“, kichert der Nebel. „Dann darf ich mich ja verstecken.“ Iota spielt manche Züge verdeckt und wird beim Flüstern stärker.",
      after:
        "„Alle vier Städte haben uns ausgesperrt“, gibt Iota zu. „Im Register gab es keine Spalte für uns.“ Die Fährfrau lehrt dich die letzte der vier Rechenarten.",
    },
    root: {
      place: "Wurzelwald",
      enemy: "Alte Wurzel Zwei",
      before:
        "Die alte Wurzel Zwei sagt seit dreitausend Jahren ihren Namen auf und hasst Störungen. Sie überlegt es sich mitten im Schlag anders und bleibt nicht liegen.",
      after:
        "„Eins Komma vier eins vier …“, gähnt sie. „Ein Bruch sollte ich sein. Versucht habe ich es.“ Sie hebt eine Wurzel und lässt dich durch.",
    },
    sentinel: {
      place: "Primtor",
      enemy: "Primwächter",
      before:
        "Nichts hat den Wächter je geteilt. Er hütet den Rand der Karte und darf niemanden durchlassen, der sich nicht zählen lässt.",
      after:
        "Das Tor schwingt auf. Auf seiner Rückseite findest du Tausende kleiner Kratzer von denen, die hier einst anklopften.",
    },
    conjugate: {
      place: "Spiegelsee",
      enemy: "Spiegelfuchs",
      before:
        "Ein Fuchs sitzt am Ufer und einer im Wasser, und nur zusammen sind sie reell. In jedem zweiten Zug siehst du keinen von beiden.",
      after:
        "„Wir wollen eure Welt nicht zerstören“, sagen beide Füchse. „Wir wollen nur wissen, warum sie keinen Platz für uns hatte.“ Du hast keine Antwort.",
    },
    phi: {
      place: "Goldene Dünen",
      enemy: "Die goldene Phi",
      before:
        "Phi hat das schönste Haus in Mathematica. Auf jeden Palast wurde sie gemalt und in keinen eingeladen. Je mehr du ihr wehtust, desto härter schlägt sie zu.",
      after: "Phi zeichnet eine Spirale in den Sand. Sie führt zu einer Treppe, und die Treppe hat keine letzte Stufe.",
    },
    pi: {
      place: "Endlose Treppe",
      enemy: "Pi ohne Ende",
      before:
        "Pi hat sich um den Turm gewunden, dreimal und ein bisschen. „An mein Ende ist noch niemand gekommen“, zischt es. „Versuch es ruhig.“",
      after:
        "Du erreichst das Ende von Pi nicht. Du kommst nur nah genug, und zu deinem Erstaunen verneigt es sich. „Mehr wollte ich nie.“",
    },
    quadratic: {
      place: "Jenseits der Zahlengeraden",
      enemy: "Das Quadratische I",
      before:
        "Vier Stimmen sprechen aus einer Kapuze: Irrational, Imaginär, Integer, Invasor. „Euer Equalizer wog nur, was sich schon glich. Zeig uns, dass Verschiedenes dasselbe ergeben kann.“",
      after: "Die Kapuze fällt, und darunter sind all die Zahlen, die niemand wollte.",
    },
  },
};
