//! A run's state, and what the player sees and does.

use oddsmith_core::Tick;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Receipt;

/// How a ticket behaves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum TicketKind {
    /// It counts if it is clicked.
    Plain,
    /// Its polarity flips every `flipEvery` ticks from its birth.
    Flipping,
    /// It counts when it is clicked or lands, whichever comes first.
    Marked,
}

/// A falling ticket.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Ticket {
    /// From 0, in order of birth.
    pub id: u32,
    /// From 0.
    pub lane: u32,
    /// Its value at birth.
    pub value: i64,
    /// The tick at which it began to fall.
    pub born: Tick,
    /// How it behaves.
    pub kind: TicketKind,
}

/// A click.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "NumbersAction")]
pub struct Take {
    /// The ticket's id.
    pub ticket: u32,
    /// The tick that the player saw. It decides the polarity.
    pub tick: Tick,
}

impl Take {
    /// A click on a ticket as it was at a tick.
    pub fn new(ticket: u32, tick: Tick) -> Self {
        Self { ticket, tick }
    }
}

/// What a player has gathered over all runs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(rename = "NumbersCarry")]
pub struct Account {
    /// The entropy earned.
    pub entropy: u64,
    /// The points kept.
    pub points: u64,
    /// The runs that ended in debt.
    pub debts: u64,
}

/// A run. Nothing in it is hidden: a ticket is drawn only as it appears.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub(crate) now: Tick,
    pub(crate) opening: i64,
    pub(crate) bank: i64,
    pub(crate) spawned: u32,
    pub(crate) taken: u32,
    /// Those in the air, and those that a click still on its way may reach. Oldest first.
    pub(crate) tickets: Vec<Ticket>,
    pub(crate) lanes_free_at: [Tick; 9],
    pub(crate) receipt: Option<Receipt>,
    pub(crate) account: Account,
}

/// What the player sees.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "NumbersView")]
pub struct View {
    /// The present.
    pub tick: Tick,
    /// The bank at the start.
    pub opening: i64,
    /// The bank now.
    pub bank: i64,
    /// The tickets in the air, oldest first.
    pub tickets: Vec<Ticket>,
    /// Set once the run is settled.
    pub receipt: Option<Receipt>,
}

/// Something that happened.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
#[ts(rename = "NumbersEvent")]
pub enum Event {
    /// The run began.
    Opened {
        /// The opening bank.
        bank: i64,
    },
    /// A ticket began to fall.
    Spawned {
        /// The ticket.
        ticket: Ticket,
    },
    /// The player clicked a ticket.
    Taken {
        /// Its id.
        ticket: u32,
        /// What it added.
        value: i64,
        /// The bank after it.
        bank: i64,
    },
    /// A marked ticket landed.
    Charged {
        /// Its id.
        ticket: u32,
        /// What it added.
        value: i64,
        /// The bank after it.
        bank: i64,
    },
    /// The run is over.
    Settled {
        /// What it was worth.
        receipt: Receipt,
    },
}
