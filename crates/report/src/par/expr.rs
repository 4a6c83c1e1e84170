//! A spreadsheet formula together with its value, so that the two cannot drift apart.

use std::ops::{Add, Div, Mul, Sub};

#[derive(Debug, Clone)]
pub(super) struct Expr {
    /// With no leading `=`. It never holds a user's text.
    pub text: String,
    pub value: f64,
    /// Whether it needs brackets inside a product.
    is_compound: bool,
}

impl Expr {
    pub fn new(text: String, value: f64) -> Self {
        Self { text, value, is_compound: false }
    }

    pub fn number(value: f64) -> Self {
        Self::new(value.to_string(), value)
    }

    pub fn is_constant(&self) -> bool {
        self.text.parse::<f64>().is_ok()
    }

    pub fn sum(terms: impl IntoIterator<Item = Expr>) -> Self {
        terms.into_iter().reduce(Add::add).unwrap_or_else(|| Self::number(0.0))
    }

    pub fn product(factors: impl IntoIterator<Item = Expr>) -> Self {
        factors.into_iter().reduce(Mul::mul).unwrap_or_else(|| Self::number(1.0))
    }

    /// The range from the first of these cells to the last, which are all on one sheet.
    pub fn range(cells: &[Expr]) -> String {
        let ends = cells.first().zip(cells.last());
        ends.map_or("0".into(), |(first, last)| {
            format!("{}:{}", first.text, last.text.rsplit('!').next().unwrap_or_default())
        })
    }

    /// The sum of adjoining cells.
    pub fn sum_of_range(cells: &[Expr]) -> Self {
        Self::new(format!("SUM({})", Self::range(cells)), cells.iter().map(|cell| cell.value).sum())
    }

    /// A quotient that is a dash where the divisor is 0.
    pub fn over(self, divisor: Expr) -> Self {
        let test = divisor.text.clone();
        let quotient = self / divisor;
        Self::new(format!("IF({test}=0,\"-\",{})", quotient.text), quotient.value)
    }

    fn bracketed(&self) -> String {
        if self.is_compound { format!("({})", self.text) } else { self.text.clone() }
    }
}

impl Add for Expr {
    type Output = Expr;
    fn add(self, other: Expr) -> Expr {
        Expr {
            text: format!("{}+{}", self.text, other.text),
            value: self.value + other.value,
            is_compound: true,
        }
    }
}

impl Sub for Expr {
    type Output = Expr;
    fn sub(self, other: Expr) -> Expr {
        Expr {
            text: format!("{}-{}", self.text, other.bracketed()),
            value: self.value - other.value,
            is_compound: true,
        }
    }
}

impl Mul for Expr {
    type Output = Expr;
    fn mul(self, other: Expr) -> Expr {
        match (&*self.text, &*other.text) {
            ("1", _) => other,
            (_, "1") => self,
            _ => Expr::new(format!("{}*{}", self.bracketed(), other.bracketed()), self.value * other.value),
        }
    }
}

impl Div for Expr {
    type Output = Expr;
    fn div(self, other: Expr) -> Expr {
        let is_whole = !other.text.contains(['*', '/']) && !other.is_compound;
        let divisor = if is_whole { other.text } else { format!("({})", other.text) };
        Expr::new(format!("{}/{divisor}", self.bracketed()), self.value / other.value)
    }
}
