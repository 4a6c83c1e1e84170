//! Opening, resuming and closing sessions.

use std::time::Duration;

use oddsmith_core::{AnyGame, Money, Setup};

use super::history::Recalled;
use super::{Context, Engine, Reply, free_rounds, rules_failed, terms};
use crate::catalog::ServedGame;
use crate::compliance::{self, Applicant, Jurisdiction};
use crate::records::{Player, RoundRecord, Seat, SessionData, SessionRecord, Table, to_json};
use crate::store::{Access, Db, params};
use crate::wallet::ledger::{self, Entry};
use crate::wallet::{Answer, Call, Order, Posted};
use crate::wire::{
    Activity, Balance, Empty, GameDetails, GameList, ModeOffer, NewSession, OpenedSession, ProblemCode,
    RoundStatus, Rules, Session,
};
use crate::world::hash_of;

/// However high a game's stakes are, play money lasts at least this many rounds at the lowest.
const FUNDED_ROUNDS: u64 = 10_000;

impl Context {
    pub(super) fn ladder(&self, game: &dyn AnyGame, currency: &str) -> Vec<Money> {
        let wager = game.info().wager.as_ref();
        wager.map(|wager| wager.ladder(currency, self.config.smallest_unit(currency))).unwrap_or_default()
    }

    /// The game of a token, if it can still be played on the terms that the token was issued under.
    pub(super) fn game_of(&self, table: &Table) -> Reply<&ServedGame> {
        let served = self.catalog.get(&table.game)?;
        self.require_offer(&table.player.operator, &table.game)?;
        if self.catalog.check_profile(&table.game, &table.terms.profile).is_err() {
            return Err(ProblemCode::SessionExpired.because("the game has changed; open a new session"));
        }
        Ok(served)
    }

    pub(super) fn require_offer(&self, operator: &str, game: &str) -> Reply<()> {
        if self.config.operator(operator).is_none_or(|operator| operator.offers(game)) {
            return self.catalog.get(game).map(drop);
        }
        Err(ProblemCode::UnknownGame.because("this operator does not offer that game"))
    }

    pub(super) fn rules_for(&self, code: Option<&String>, applicant: &Applicant) -> Reply<Rules> {
        let Some(code) = code else { return Jurisdiction::default().rules_for(applicant) };
        let known = &self.config.jurisdictions;
        let unknown =
            || format!("jurisdiction must be one of {}", to_json(&known.keys().collect::<Vec<_>>()));
        known.get(code).ok_or_else(|| ProblemCode::BadRequest.because(unknown()))?.rules_for(applicant)
    }

    pub(super) fn new_session(&self, data: SessionData) -> SessionRecord {
        SessionRecord {
            id: self.world.id(data.started_at),
            expires_at: self.session_expiry(data.started_at),
            data,
        }
    }

    /// Seats a locked player at a game, and issues the token for it.
    pub(super) fn seat(
        &self,
        db: &mut dyn Db,
        player: Player,
        session: SessionRecord,
        game: &str,
    ) -> Reply<(String, Table)> {
        self.require_offer(&player.operator, game)?;
        let ladder = self.ladder(self.catalog.get(game)?.game.as_ref(), &session.data.currency);
        let cap = session.data.rules.max_stake.unwrap_or(i64::MAX);
        if let Some(lowest) = ladder.first().filter(|lowest| lowest.micros() > cap) {
            let detail = format!("the game's lowest stake, {lowest}, is above this session's stake cap");
            return Err(ProblemCode::StakeLimit.because(detail));
        }
        let stored =
            db.first("SELECT data FROM seats WHERE player = ?1 AND game = ?2", params![&player.id, game])?;
        let seat =
            stored.map(|row| row.json(0)).transpose()?.unwrap_or_else(|| Seat::new(self.world.as_ref()));
        let terms = terms::for_player(self, db, &player, game)?;
        let table = Table { player, session, game: game.into(), seat, terms };
        table.save(db)?;

        let (token, player) = (hex::encode(self.world.secret()), &table.player.id);
        let latest =
            db.first("SELECT COALESCE(MAX(number), 0) FROM tokens WHERE player = ?1", params![player])?;
        let number = latest.map_or(Ok(0), |row| row.int(0))? + 1;
        db.execute(
            "INSERT INTO tokens (hash, player, session, game, number, data) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
            params![&hash_of(&token), player, &table.session.id, game, number, &to_json(&table.terms)],
        )?;
        let too_old = number - i64::from(self.config.limits.sessions_per_player.get());
        db.execute("DELETE FROM tokens WHERE player = ?1 AND number <= ?2", params![player, too_old])?;
        if number > 1 {
            // An unsettled round needs its session. `|| ''` steers the search to the short index of due rounds.
            db.execute(
                "DELETE FROM sessions WHERE player = ?1 AND id NOT IN (SELECT session FROM tokens WHERE player = ?1)
                 AND NOT EXISTS (SELECT 1 FROM rounds WHERE due_at >= 0 AND rounds.player || '' = ?1)",
                params![player],
            )?;
        }
        Ok((token, table))
    }

    fn play_money_session(&self, request: &NewSession, now: i64) -> Reply<SessionRecord> {
        self.require_play_money()?;
        let play = &self.config.play_money;
        let jurisdiction = play.jurisdiction.as_ref().or(request.jurisdiction.as_ref());
        let limits = &request.limits.clone().unwrap_or_default();
        let applicant = Applicant { currency: &play.currency, is_play_money: true, age: None, limits };
        let rules = self.rules_for(jurisdiction, &applicant)?;
        Ok(self.new_session(SessionData::new(&play.currency, jurisdiction.cloned(), rules, now)))
    }

    /// Brings play money up to the starting balance.
    fn top_up(&self, db: &mut dyn Db, table: &Table, now: i64) -> Reply<Money> {
        let (player, currency) = (&table.player.id, &table.session.data.currency);
        let lowest = self.ladder(self.catalog.get(&table.game)?.game.as_ref(), currency).first().copied();
        let enough = lowest.unwrap_or_default().checked_mul(FUNDED_ROUNDS).unwrap_or(Money::MAX);
        let target = self
            .config
            .play_money
            .starting_balance
            .map_or(enough.max(Money::from_units(10_000)), |set| set.0);
        let balance = ledger::balance(db, player, currency)?;
        let amount = target.checked_sub(balance).unwrap_or_default().max(Money::ZERO);
        let reference = &format!("{player}/{}", self.world.id(now));
        let entry = Entry { reference, kind: "refill", player, other: "cashier:", currency, amount, at: now };
        Ok(ledger::book(db, &entry)?.unwrap_or(balance))
    }

    fn open(
        &self,
        db: &mut dyn Db,
        hash: Option<String>,
        request: NewSession,
        now: i64,
    ) -> Reply<(String, Table)> {
        let (player, session) = match hash.map(|hash| self.identify(db, Access::Write, &hash)).transpose()? {
            None => {
                let (session, id) = (self.play_money_session(&request, now)?, self.world.id(now));
                (Player::enrol(db, "", &id, &id, now)?, session)
            }
            Some(mut earlier) => {
                let has_terms = request.jurisdiction.is_some() || request.limits.is_some();
                match (earlier.player.is_play_money(), self.keep_alive(&mut earlier, now)) {
                    // One visit has one set of limits, whichever games it opens.
                    (_, Ok(())) if !has_terms => (earlier.player, earlier.session),
                    (true, _) => {
                        (Player { seen_at: now, ..earlier.player }, self.play_money_session(&request, now)?)
                    }
                    (false, Ok(())) => {
                        return Err(ProblemCode::Forbidden.because("the operator sets this player's limits"));
                    }
                    (false, Err(expired)) => return Err(expired),
                }
            }
        };
        let (token, table) = self.seat(db, player, session, &request.game)?;
        let sql = "SELECT balance FROM accounts WHERE player = ?1 AND currency = ?2";
        if table.player.is_play_money()
            && db.first(sql, params![&table.player.id, &table.session.data.currency])?.is_none()
        {
            self.top_up(db, &table, now)?;
        }
        Ok((token, table))
    }
}

/// A session as far as the store knows it.
struct Snapshot {
    session: Session,
    operator: String,
    balance: Posted,
    last_known: Option<Money>,
    latest: Option<Recalled>,
    shown: u32,
}

fn snapshot(context: &Context, db: &mut dyn Db, table: &Table, now: i64) -> Reply<Snapshot> {
    let (data, operator) = (&table.session.data, &table.player.operator);
    let ladder = context.ladder(context.game_of(table)?.game.as_ref(), &data.currency);
    let stakes = ladder
        .into_iter()
        .map(Money::micros)
        .filter(|stake| data.rules.max_stake.is_none_or(|cap| *stake <= cap));
    let latest = table.seat.latest.as_ref().map(|id| RoundRecord::find(db, id)).transpose()?.flatten();
    let latest = match latest.filter(|round| round.currency == data.currency) {
        // A finished round that cannot be shown again must not lock the player out.
        Some(round) if round.is_over() => Recalled::load(context, db, round).ok(),
        Some(round) => Some(Recalled::load(context, db, round)?),
        None => None,
    };
    let reference = &context.world.id(now);
    let order = Order {
        call: Call::Balance,
        account: table.account(),
        reference,
        amount: Money::ZERO,
        is_free: false,
        at: now,
    };
    let session = Session {
        player: table.player.id.clone(),
        game: table.game.clone(),
        currency: data.currency.clone(),
        decimals: context.config.decimals(&data.currency),
        play_money: table.player.is_play_money(),
        dev: context.dev && table.player.is_play_money(),
        balance: 0,
        stakes: stakes.collect(),
        jurisdiction: data.jurisdiction.clone(),
        language: data.language.clone(),
        lobby_url: data.lobby_url.clone(),
        rules: data.rules.clone(),
        activity: compliance::activity(data, &table.player.clocks, now),
        toggles: table.terms.toggles.clone(),
        telemetry_sample_rate: context.config.telemetry_sample_rate,
        free_rounds: free_rounds::unused(db, table, now)?,
        open_round: None,
        last_round: None,
        carry: table.seat.carries(&data.currency),
    };
    let balance = context.wallet(operator, context.wallet_kind(operator))?.post(db, &order)?;
    Ok(Snapshot {
        session,
        operator: operator.clone(),
        balance,
        last_known: data.balance,
        latest,
        shown: table.seat.shown,
    })
}

impl Engine {
    async fn complete(&self, snapshot: Snapshot) -> Reply<Session> {
        let Snapshot { mut session, operator, balance, last_known, latest, shown } = snapshot;
        let answer = match balance {
            Posted::Answered(answer) => answer,
            Posted::Message(message) => self.deliver(&operator, Call::Balance, &message).await,
        };
        let unanswered =
            || ProblemCode::Unavailable.because("the wallet did not give a balance").retry_after(1000);
        let balance = match answer {
            Answer::Done(Some(balance)) => balance,
            Answer::Refused(why) => return Err(why),
            _ => last_known.ok_or_else(unanswered)?,
        };
        session.balance = balance.micros();
        match latest {
            Some(open) if open.record.status == RoundStatus::Open => {
                session.open_round = open.round(balance, shown)?
            }
            Some(last) => session.last_round = last.round(balance, shown).unwrap_or(None),
            None => {}
        }
        Ok(session)
    }

    pub async fn open_session(&self, token: Option<&str>, request: NewSession) -> Reply<OpenedSession> {
        let hash = token.map(hash_of);
        let opened = self.transact(Access::Write, |context, db, now| {
            let (token, table) = context.open(db, hash, request, now)?;
            Ok((token, snapshot(context, db, &table, now)?))
        });
        let (token, snapshot) = opened.await?;
        Ok(OpenedSession { token, session: self.complete(snapshot).await? })
    }

    pub async fn session(&self, token: &str) -> Reply<Session> {
        let stored =
            self.seated(Access::Write, token, |context, db, table, now| snapshot(context, db, table, now));
        let snapshot = stored.await?;
        let is_first_reading =
            snapshot.last_known.is_none() && matches!(snapshot.balance, Posted::Message(_));
        let session = self.complete(snapshot).await?;
        if is_first_reading {
            // For a wallet that leaves the balance out of its receipts.
            let balance = Money::from_micros(session.balance).ok();
            self.seated(Access::Write, token, move |_, _, table, _| {
                table.session.data.balance = table.session.data.balance.or(balance);
                Ok(())
            })
            .await?;
        }
        Ok(session)
    }

    pub async fn close_session(&self, token: &str) -> Reply<Empty> {
        self.seated(Access::Write, token, |_, db, table, _| {
            table.session.expires_at = 0;
            let sql = "DELETE FROM tokens WHERE player = ?1 AND session = ?2";
            db.execute(sql, params![&table.player.id, &table.session.id])?;
            Ok(Empty {})
        })
        .await
    }

    pub async fn reality_check(&self, token: &str) -> Reply<Activity> {
        self.seated(Access::Write, token, |_, _, table, now| {
            table.session.data.checked_at = now;
            Ok(compliance::activity(&table.session.data, &table.player.clocks, now))
        })
        .await
    }

    pub async fn refill(&self, token: &str) -> Reply<Balance> {
        self.seated(Access::Write, token, |context, db, table, now| {
            if !table.player.is_play_money() {
                return Err(ProblemCode::Forbidden.because("only play money can be refilled"));
            }
            Ok(Balance { balance: context.top_up(db, table, now)?.micros() })
        })
        .await
    }

    pub fn games(&self) -> GameList {
        let play = &self.context.config.play_money;
        let entry =
            |served: &ServedGame| served.entry(play.profiles.get(&served.game.info().id).unwrap_or(&None));
        GameList { games: self.context.catalog.games.iter().map(entry).collect(), play_money: play.enabled }
    }

    pub async fn game(&self, token: &str) -> Reply<GameDetails> {
        let found = self.seated(Access::Read, token, |context, _, table, _| {
            context.game_of(table)?;
            Ok((table.game.clone(), table.terms.profile.clone(), table.session.data.rules.clone()))
        });
        let (id, profile, rules) = found.await?;
        let served = self.context.catalog.get(&id)?;
        // Just after a start, the figures are worth a short wait, and a longer one where they must be shown.
        for _ in 0..if rules.show_odds { 200 } else { 40 } {
            if served.figures(&profile).is_some() {
                break;
            }
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        let (entry, wager) = (served.entry(&profile), served.game.info().wager.as_ref());
        let modes =
            wager.iter().flat_map(|wager| &wager.modes).filter(|mode| rules.bonus_buy || !mode.buys_feature);
        Ok(GameDetails {
            profile: profile.clone(),
            cost: wager.map(|wager| wager.cost),
            modes: modes
                .map(|mode| ModeOffer {
                    id: mode.id.clone(),
                    cost: mode.cost,
                    buys_feature: mode.buys_feature,
                })
                .collect(),
            sheet: served
                .game
                .sheet(&Setup::new(profile, None))
                .map_err(|refusal| rules_failed(&id, &refusal))?,
            id: entry.id,
            kind: entry.kind,
            title: entry.title,
            figures: entry.figures,
        })
    }
}
