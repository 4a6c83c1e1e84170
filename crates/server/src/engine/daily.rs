//! Turnover and RTP by day, game and currency.

use super::{Engine, Reply};
use crate::store::{Access, Row, Stored, params};
use crate::wire::{DailyQuery, DailyReport, DailyRow, ProblemCode};
use crate::world::{DAY, id_floor};

const MAX_DAYS: i64 = 92;

/// Days from 1970-01-01 to the first of a month. Counting from March puts the leap day last.
fn month_start(year: i64, month: i64) -> i64 {
    let months = year * 12 + month - 3;
    let (year, month) = (months.div_euclid(12), months.rem_euclid(12));
    year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 - 719_468
}

fn format_day(day: i64) -> String {
    let earliest = (1970 + day / 366) * 12;
    let is_past = |months: &i64| month_start(0, months + 2) > day;
    let months = (earliest..).find(is_past).unwrap_or(earliest);
    format!("{:04}-{:02}-{:02}", months / 12, months % 12 + 1, day - month_start(0, months + 1) + 1)
}

fn parse_day(text: &str) -> Option<i64> {
    let numbers: Vec<i64> =
        text.split('-').map(|part| part.parse::<u16>().ok().map(i64::from)).collect::<Option<_>>()?;
    let [year @ 1970..=9999, month, day] = numbers[..] else { return None };
    Some(month_start(year, month) + day - 1).filter(|day| *day >= 0 && format_day(*day) == text)
}

fn from_row(day: i64, row: &Row) -> Stored<DailyRow> {
    let (rounds, free_rounds, turnover, free_payout) = (row.int(2)?, row.int(3)?, row.int(4)?, row.int(6)?);
    let payout = row.int(5)? - free_payout;
    Ok(DailyRow {
        day: format_day(day),
        game: row.text(0)?.into(),
        currency: row.text(1)?.into(),
        rounds: rounds - free_rounds,
        turnover: turnover.to_string(),
        payout: payout.to_string(),
        rtp: (turnover > 0).then(|| payout as f64 / turnover as f64),
        free_rounds,
        free_payout: free_payout.to_string(),
    })
}

impl Engine {
    pub async fn daily(&self, operator: &str, query: DailyQuery) -> Reply<DailyReport> {
        let today = self.context.world.now() / DAY;
        let read = |name: &str, text: Option<String>| {
            let malformed =
                || ProblemCode::BadRequest.because(format!("{name} must be a date such as 2027-01-31"));
            text.map_or(Ok(today), |text| parse_day(&text).ok_or_else(malformed))
        };
        let (from, to) = (read("from", query.from.or(query.to.clone()))?, read("to", query.to)?);
        if !(0..MAX_DAYS).contains(&(to - from)) {
            return Err(
                ProblemCode::BadRequest.because(format!("from and to must span 1 to {MAX_DAYS} days"))
            );
        }
        let mut days = Vec::new();
        for day in from..=to {
            let operator = operator.to_owned();
            let rows = self.transact(Access::Read, move |_, db, _| {
                let rows = db.query(
                    "SELECT game, currency, COUNT(*), COUNT(free_rounds), CAST(SUM(price) AS BIGINT),
                         CAST(SUM(payout) AS BIGINT), CAST(SUM(CASE WHEN free_rounds IS NULL THEN 0 ELSE payout END) AS BIGINT)
                     FROM rounds WHERE id >= ?1 AND id < ?2 AND operator = ?3 AND status IN ('paying', 'settled', 'owed')
                     GROUP BY game, currency ORDER BY game, currency",
                    params![&id_floor(day * DAY), &id_floor((day + 1) * DAY), &operator],
                )?;
                Ok(rows.iter().map(|row| from_row(day, row)).collect::<Stored<Vec<_>>>()?)
            });
            days.extend(rows.await?);
        }
        Ok(DailyReport { days })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_counted_in_days_from_1970() {
        for (text, day) in
            [("1970-01-01", 0), ("2000-02-29", 11_016), ("2024-12-31", 20_088), ("2100-03-01", 47_541)]
        {
            assert_eq!((parse_day(text), format_day(day).as_str()), (Some(day), text));
        }
        assert!((0..60_000).step_by(7).all(|day| parse_day(&format_day(day)) == Some(day)));
        for bad in ["2023-02-29", "2024-13-01", "2024-1-1", "1970-00-00", "01/02/2024", "2024-01-01-01", ""] {
            assert_eq!(parse_day(bad), None, "{bad}");
        }
    }
}
