//! The figures of whole rounds, taken from an analysis whether it is exact or simulated.

use oddsmith_slot_math::{PrizeFigures, Trigger};

use crate::text::grouped;
use crate::{AnalysisReport, PlayFigures, WinSpread};

pub(super) struct Facts {
    pub rtp: f64,
    /// Half the 95 % interval of a simulated RTP.
    pub rtp_margin: Option<f64>,
    /// Whether the figures other than the RTP are exact.
    pub is_exact: bool,
    /// In a sentence.
    pub method: String,
    pub hit_rate: f64,
    pub std_dev: f64,
    pub wins: WinSpread,
    /// What it is called, its multiple of the cost, and its chance.
    pub top_prize: (&'static str, f64, f64),
    /// The best play and the worst, if choices matter.
    pub plays: Option<[PlayFigures; 2]>,
    /// Known with an exact RTP.
    pub prizes: Option<(Vec<PrizeFigures>, Vec<Trigger>)>,
}

impl Facts {
    /// `None` for a report of the RTP alone.
    pub fn of(report: &AnalysisReport) -> Option<Self> {
        let prizes =
            report.returns.as_ref().map(|returns| (returns.prizes.clone(), returns.triggers.clone()));
        if let Some((returns, spread)) = report.returns.as_ref().zip(report.spread.as_ref()) {
            let top = spread.top_prize;
            let name = if top.round_is_unbounded { "Top prize of a paid spin" } else { "Top prize" };
            return Some(Self {
                rtp: returns.rtp,
                rtp_margin: None,
                is_exact: true,
                method: "For whole rounds, with every feature and any cap.".into(),
                hit_rate: spread.hit_rate,
                std_dev: spread.std_dev,
                wins: spread.distribution.clone(),
                top_prize: (name, top.multiple, top.probability),
                plays: report.plays,
                prizes,
            });
        }
        let sampled = report.sampled.as_ref()?;
        let figures = &sampled.figures;
        let (rounds, seed, reason) = (grouped(sampled.rounds), &sampled.seed, &sampled.reason);
        Some(Self {
            rtp: report.returns.as_ref().map_or(figures.rtp, |returns| returns.rtp),
            rtp_margin: report.returns.is_none().then(|| figures.rtp_interval[1] - figures.rtp),
            is_exact: false,
            method: format!("Simulated on {rounds} rounds with seed {seed}, because {reason}."),
            hit_rate: figures.hit_rate,
            std_dev: figures.std_dev,
            wins: figures.distribution.clone(),
            top_prize: (
                "Highest win seen",
                figures.biggest_win.as_ref().map_or(0.0, |win| win.multiple),
                0.0,
            ),
            plays: report.plays,
            prizes,
        })
    }
}
