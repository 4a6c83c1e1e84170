//! What an operator does with its API key.

use oddsmith_core::Money;

use super::history::find_round;
use super::machine::Machine;
use super::{Engine, Reply, check_id, terms};
use crate::compliance::Applicant;
use crate::config::{Operator, is_currency};
use crate::records::{Player, RoundRecord, SessionData, Table};
use crate::store::{Access, Db, params};
use crate::wallet::WalletKind;
use crate::wallet::ledger::{self, Entry};
use crate::wire::{
    Balance, Empty, Launch, Launched, OperatorGame, OperatorGames, PlayerQuery, ProblemCode, RoundEntry,
    RoundQuery, Rules, Transfer, Unsettled, UnsettledRound,
};
use crate::world::hash_of;

pub(super) fn check_player(player: &str, currency: &str) -> Reply<()> {
    if !is_currency(currency) {
        return Err(ProblemCode::BadRequest.because("currency must be three capital letters, such as EUR"));
    }
    check_id("player", player, 128)
}

fn check_launch(launch: &Launch, wallet: WalletKind) -> Reply<()> {
    check_player(&launch.player, &launch.currency)?;
    if wallet == WalletKind::Http || launch.wallet_token.is_some() {
        check_id("walletToken", launch.wallet_token.as_deref().unwrap_or_default(), 1024)?;
    }
    let is_tag = |tag: &String| {
        (2..=35).contains(&tag.len()) && tag.bytes().all(|byte| byte == b'-' || byte.is_ascii_alphanumeric())
    };
    if !launch.language.as_ref().is_none_or(is_tag) {
        return Err(ProblemCode::BadRequest.because("language must be a BCP 47 tag, such as de or en-GB"));
    }
    let is_web =
        |url: &String| url.len() <= 2048 && (url.starts_with("https://") || url.starts_with("http://"));
    if !launch.lobby_url.as_ref().is_none_or(is_web) {
        return Err(ProblemCode::BadRequest
            .because("lobbyUrl must be an http or https address of at most 2,048 bytes"));
    }
    Ok(())
}

/// Or an old tab would get round a new limit.
fn end_sessions_under_other_rules(db: &mut dyn Db, player: &str, rules: &Rules, now: i64) -> Reply<()> {
    for row in
        db.query("SELECT id, data FROM sessions WHERE player = ?1 AND expires_at > ?2", params![player, now])?
    {
        if row.json::<SessionData>(1)?.rules != *rules {
            db.execute(
                "UPDATE sessions SET expires_at = 0 WHERE player = ?1 AND id = ?2",
                params![player, row.text(0)?],
            )?;
        }
    }
    Ok(())
}

impl Engine {
    pub fn operator_of(&self, key: &str) -> Reply<&Operator> {
        let hash = hash_of(key);
        let owns = |operator: &&Operator| {
            operator.api_key_hashes.iter().any(|known| known.eq_ignore_ascii_case(&hash))
        };
        let unknown =
            || ProblemCode::Unauthorized.because("send an operator's API key as `Authorization: Bearer KEY`");
        self.context.config.operators.iter().find(owns).ok_or_else(unknown)
    }

    pub async fn operator_games(&self, operator: &str) -> Reply<OperatorGames> {
        let operator = operator.to_owned();
        self.transact(Access::Read, move |context, db, _| {
            let chosen = terms::in_force(context, db, &operator)?.profiles;
            let offered = context
                .catalog
                .games
                .iter()
                .filter(|served| context.require_offer(&operator, &served.game.info().id).is_ok());
            let games = offered.map(|served| {
                let info = served.game.info();
                let figures =
                    |name: &String| (name.clone(), served.figures(&Some(name.clone())).unwrap_or_default());
                let game = served.entry(chosen.get(&info.id).unwrap_or(&None));
                OperatorGame { game, profiles: info.profiles.iter().map(figures).collect() }
            });
            Ok(OperatorGames { games: games.collect() })
        })
        .await
    }

    pub async fn launch(&self, operator: &str, launch: Launch) -> Reply<Launched> {
        check_launch(&launch, self.context.wallet_kind(operator))?;
        let usual = self.context.config.operator(operator).and_then(|operator| operator.jurisdiction.clone());
        let (jurisdiction, limits) = (launch.jurisdiction.or(usual), &launch.limits.unwrap_or_default());
        let applicant =
            Applicant { currency: &launch.currency, is_play_money: false, age: launch.age, limits };
        let rules = self.context.rules_for(jurisdiction.as_ref(), &applicant)?;
        let operator = operator.to_owned();
        self.transact(Access::Write, move |context, db, now| {
            let player = Player::enrol(db, &operator, &launch.player, &context.world.id(now), now)?;
            end_sessions_under_other_rules(db, &player.id, &rules, now)?;
            let session = context.new_session(SessionData {
                language: launch.language,
                lobby_url: launch.lobby_url,
                wallet_token: launch.wallet_token,
                ..SessionData::new(&launch.currency, jurisdiction, rules, now)
            });
            let (token, table) =
                context.seat(db, Player { seen_at: now, ..player }, session, &launch.game)?;
            let url = format!("/play/{}#token={token}", table.game);
            Ok(Launched { token, url, player: table.player.id, expires_at: table.session.expires_at })
        })
        .await
    }

    pub async fn transfer(&self, operator: &str, transfer: Transfer) -> Reply<Balance> {
        if self.context.wallet_kind(operator) != WalletKind::Ledger {
            return Err(
                ProblemCode::Forbidden.because("this operator's players keep their money in its own wallet")
            );
        }
        check_id("id", &transfer.id, 128)?;
        check_player(&transfer.player, &transfer.currency)?;
        let out_of_range = |error| ProblemCode::BadRequest.because(format!("amount: {error}"));
        let amount = Money::from_micros(transfer.amount).map_err(out_of_range)?;
        let operator = operator.to_owned();
        self.transact(Access::Write, move |context, db, now| {
            let player = &Player::enrol(db, &operator, &transfer.player, &context.world.id(now), now)?.id;
            let (reference, currency) = (&format!("{operator}:{}", transfer.id), transfer.currency.as_str());
            let other = &format!("cashier:{operator}");
            let sql = "SELECT source, target, amount, currency FROM ledger WHERE reference = ?1 AND kind = 'transfer'";
            if let Some(row) = db.first(sql, params![reference])? {
                let (owner, sign) = if row.text(0)? == other { (row.text(1)?, 1) } else { (row.text(0)?, -1) };
                if (owner, sign * row.int(2)?, row.text(3)?) != (player, transfer.amount, currency) {
                    return Err(ProblemCode::IdempotencyKeyReused.because("this id names another transfer; use a new one"));
                }
                return Ok(Balance { balance: ledger::balance(db, player, currency)?.micros() });
            }
            match ledger::book(db, &Entry { reference, kind: "transfer", player, other, currency, amount, at: now })? {
                Some(balance) => Ok(Balance { balance: balance.micros() }),
                None if amount < Money::ZERO => Err(ProblemCode::InsufficientFunds.because("the balance is below the withdrawal")),
                None => Err(out_of_range(oddsmith_core::MoneyError::OutOfRange)),
            }
        })
        .await
    }

    pub async fn unsettled(&self, operator: &str) -> Reply<Unsettled> {
        let operator = operator.to_owned();
        self.transact(Access::Read, move |_, db, _| {
            let mut rounds = Vec::new();
            for round in RoundRecord::unsettled(db, &operator)? {
                let row = db.first("SELECT name FROM players WHERE id = ?1", params![&round.player])?;
                let player = row.as_ref().map_or(Ok(""), |row| row.text(0))?.into();
                rounds.push(UnsettledRound {
                    entry: round.entry(),
                    player,
                    reason: round.data.trouble.map(|why| why.detail),
                });
            }
            Ok(Unsettled { rounds })
        })
        .await
    }

    pub async fn resolve(&self, operator: &str, query: RoundQuery) -> Reply<RoundEntry> {
        let operator = operator.to_owned();
        self.transact(Access::Write, move |context, db, now| {
            let find = |db: &mut dyn Db| find_round(db, &query.round_id, |round| round.operator == operator);
            let found = find(db)?;
            if let Some((mut table, round)) = Table::of_round(db, &found.player, &found.id)? {
                let mut machine = Machine::new(context, db, &mut table, round, now);
                machine.resolve()?;
                machine.advance()?;
                table.save(db)?;
            }
            Ok(find(db)?.entry())
        })
        .await
    }

    pub async fn end_sessions(&self, operator: &str, query: PlayerQuery) -> Reply<Empty> {
        check_id("player", &query.player, 128)?;
        let operator = operator.to_owned();
        self.transact(Access::Write, move |_, db, _| {
            let unknown = || ProblemCode::NotFound.because("you have no player with this id");
            let player = Player::find(db, &operator, &query.player)?.ok_or_else(unknown)?;
            Player::lock(db, &player)?;
            db.execute("UPDATE sessions SET expires_at = 0 WHERE player = ?1", params![&player])?;
            Ok(Empty {})
        })
        .await
    }

    /// Sends a round's win or rollback again now, and says where the round then stands.
    pub async fn retry(&self, operator: &str, query: RoundQuery) -> Reply<RoundEntry> {
        let find = || {
            let (operator, id) = (operator.to_owned(), query.round_id.clone());
            self.transact(Access::Read, move |_, db, _| {
                find_round(db, &id, |round| round.operator == operator)
            })
        };
        let round = find().await?;
        self.take_over(round.player, round.id, true).await?;
        Ok(find().await?.entry())
    }
}
