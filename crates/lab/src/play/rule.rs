//! Cheap policies: a few clauses, of which the first that applies is played.

use oddsmith_core::{Dice, Label, Refusal, Study};

use super::Run;

const MAX_CLAUSES: usize = 16;
const KEYWORDS: [(&str, Pick); 4] =
    [("any", Pick::Any), ("first", Pick::First), ("last", Pick::Last), ("nothing", Pick::Nothing)];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pick {
    Any,
    First,
    Last,
    Nothing,
    Verb(usize),
    Option(usize),
    /// The action after which this observation is highest.
    Most(usize),
    Least(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Condition {
    /// After so many other actions, each played while this clause could have been.
    After(u64),
    AtLeast(usize, i64),
    AtMost(usize, i64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Clause {
    pub when: Option<Condition>,
    pub pick: Pick,
}

/// Where no clause applies, the player does nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Rule(pub Vec<Clause>);

fn index_of(what: &str, names: &[String], name: &str) -> Result<usize, String> {
    let known =
        if names.is_empty() { "it declares none".into() } else { format!("it has {}", names.join(", ")) };
    let found = names.iter().position(|known| known == name.trim());
    found.ok_or_else(|| format!("this game has no {what} named {name:?}; {known}"))
}

impl Pick {
    fn names(self, label: &Label) -> bool {
        match self {
            Self::Verb(verb) => label.verb == Some(verb),
            Self::Option(option) => label.option == Some(option),
            _ => false,
        }
    }

    fn parse(text: &str, study: &Study) -> Result<Self, String> {
        let observation = |name| index_of("observation", &study.observations, name);
        match text.split_once(':') {
            Some(("option", name)) => index_of("option", &study.options, name).map(Self::Option),
            Some(("verb", name)) => index_of("verb", &study.verbs, name).map(Self::Verb),
            Some(("max", name)) => observation(name).map(Self::Most),
            Some(("min", name)) => observation(name).map(Self::Least),
            _ => match KEYWORDS.iter().find(|(word, _)| *word == text) {
                Some(&(_, pick)) => Ok(pick),
                None => index_of("verb", &study.verbs, text).map(Self::Verb),
            },
        }
    }

    /// As it is typed, and in words.
    fn written(self, study: &Study) -> (String, String) {
        let (verbs, options, seen) = (&study.verbs, &study.options, &study.observations);
        match self {
            Self::Any => ("any".into(), "play any action at random".into()),
            Self::First => ("first".into(), "play the first action on offer".into()),
            Self::Last => ("last".into(), "play the last action on offer".into()),
            Self::Nothing => ("nothing".into(), "do nothing".into()),
            Self::Verb(at) => {
                let is_plain =
                    KEYWORDS.iter().all(|(word, _)| *word != verbs[at]) && !verbs[at].contains(':');
                (
                    format!("{}{}", if is_plain { "" } else { "verb:" }, verbs[at]),
                    format!("play {:?}", verbs[at]),
                )
            }
            Self::Option(at) => (format!("option:{}", options[at]), format!("take {:?}", options[at])),
            Self::Most(at) => (format!("max:{}", seen[at]), format!("play what most raises {:?}", seen[at])),
            Self::Least(at) => (format!("min:{}", seen[at]), format!("play what most lowers {:?}", seen[at])),
        }
    }
}

impl Condition {
    fn parse(text: &str, study: &Study) -> Result<Self, String> {
        let malformed = || format!("{text:?} is not a condition such as lead>=1, lead<=0 or after2");
        let compared = |(name, number): (&str, &str), make: fn(usize, i64) -> Self| {
            Ok(make(
                index_of("observation", &study.observations, name)?,
                number.trim().parse().map_err(|_| malformed())?,
            ))
        };
        match (text.split_once(">="), text.split_once("<=")) {
            (Some(sides), _) => compared(sides, Self::AtLeast),
            (_, Some(sides)) => compared(sides, Self::AtMost),
            _ => text
                .strip_prefix("after")
                .and_then(|count| count.parse().ok())
                .map(Self::After)
                .ok_or_else(malformed),
        }
    }

    fn written(self, study: &Study) -> (String, String) {
        let name = |at: usize| &study.observations[at];
        match self {
            Self::After(1) => ("after1".into(), "after one action".into()),
            Self::After(count) => (format!("after{count}"), format!("after {count} actions")),
            Self::AtLeast(at, bound) => {
                (format!("{}>={bound}", name(at)), format!("when {:?} is {bound} or more", name(at)))
            }
            Self::AtMost(at, bound) => {
                (format!("{}<={bound}", name(at)), format!("when {:?} is {bound} or less", name(at)))
            }
        }
    }
}

impl Clause {
    pub fn always(pick: Pick) -> Self {
        Self { when: None, pick }
    }

    pub fn when(condition: Condition, pick: Pick) -> Self {
        Self { when: Some(condition), pick }
    }
}

impl Rule {
    pub fn parse(text: &str, study: &Study) -> Result<Self, String> {
        if text.split(',').count() > MAX_CLAUSES {
            return Err(format!("a rule has at most {MAX_CLAUSES} clauses"));
        }
        let clause = |text: &str| match text.split_once('?') {
            Some((when, pick)) => {
                Ok(Clause::when(Condition::parse(when.trim(), study)?, Pick::parse(pick.trim(), study)?))
            }
            None => Pick::parse(text.trim(), study).map(Clause::always),
        };
        text.split(',').map(clause).collect::<Result<_, _>>().map(Self)
    }

    /// The bot's name that plays it, and the rule in words.
    pub fn written(&self, study: &Study) -> (String, String) {
        let clause = |clause: &Clause| {
            let (pick, words) = clause.pick.written(study);
            match clause.when.map(|when| when.written(study)) {
                Some((when, when_words)) => (format!("{when}?{pick}"), format!("{when_words}, {words}")),
                None if matches!(clause.pick, Pick::Verb(_) | Pick::Option(_)) => {
                    (pick, format!("{words} whenever possible"))
                }
                None => (pick, words),
            }
        };
        let (typed, words): (Vec<_>, Vec<_>) = self.0.iter().map(clause).unzip();
        let words = match (&self.0[..], &words[..]) {
            ([Clause { when: Some(Condition::After(_)), .. }, _], [stop, play]) => {
                format!("{play}, and then, {stop}")
            }
            ([.., Clause { pick: Pick::Verb(_) | Pick::Option(_), .. }], _) => {
                words.join("; otherwise ") + "; otherwise do nothing"
            }
            _ => words.join("; otherwise "),
        };
        (format!("rule:{}", typed.join(",")), words)
    }

    /// `counts` holds, for each clause, the actions since it was last played.
    pub fn choose(
        &self,
        run: &mut Run<'_>,
        counts: &mut [u64],
        dice: &mut Dice,
    ) -> Result<Option<usize>, Refusal> {
        let mut seen = Vec::new();
        for (index, &Clause { when, pick }) in self.0.iter().enumerate() {
            let mut observed = |at: usize| {
                if seen.is_empty() {
                    seen.resize(run.arena.study.observations.len(), 0);
                    run.trial.observe(&mut seen);
                }
                seen[at]
            };
            let applies = match when {
                None => true,
                Some(Condition::After(count)) => counts[index] >= count,
                Some(Condition::AtLeast(at, bound)) => observed(at) >= bound,
                Some(Condition::AtMost(at, bound)) => observed(at) <= bound,
            };
            if applies && pick == Pick::Nothing {
                return Ok(None);
            }
            if applies && let Some(place) = self.pick(index, run, dice)? {
                let moves = run.trial.moves();
                for (clause, count) in self.0[..index].iter().zip(counts.iter_mut()) {
                    let is_named = matches!(clause.pick, Pick::Verb(_) | Pick::Option(_));
                    *count += u64::from(!is_named || moves.iter().any(|label| clause.pick.names(label)));
                }
                counts[index] = 0;
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    fn pick(&self, index: usize, run: &mut Run<'_>, dice: &mut Dice) -> Result<Option<usize>, Refusal> {
        let (pick, moves) = (self.0[index].pick, run.trial.moves());
        let is_named = matches!(pick, Pick::Verb(_) | Pick::Option(_));
        let fits = |label: &Label| !label.is_aside && (!is_named || pick.names(label));
        // What an earlier clause holds back is played only when nothing else is left.
        let is_free =
            |label: &Label| fits(label) && !self.0[..index].iter().any(|clause| clause.pick.names(label));
        let any_free = moves.iter().any(is_free);
        let is_open = |label: &Label| if any_free { is_free(label) } else { fits(label) };
        let mut places = moves.iter().enumerate().filter(|(_, label)| is_open(label)).map(|(place, _)| place);
        let (at, sign) = match pick {
            Pick::First => return Ok(places.next()),
            Pick::Last => return Ok(places.next_back()),
            Pick::Most(at) => (at, 1),
            Pick::Least(at) => (at, -1),
            _ => return Ok(places.nth(dice.below(places.clone().count() as u64) as usize)),
        };
        let arms: Vec<_> = places.map(Some).collect();
        let mut values = vec![0; run.arena.study.observations.len()];
        super::search::best_of(run, arms, dice, |future, arm| {
            arm.map_or(Ok(()), |place| future.play(place))?;
            future.trial.observe(&mut values);
            Ok(sign * i128::from(values[at]))
        })
    }
}
