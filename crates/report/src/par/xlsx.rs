//! The pages as a workbook. Text is always written as a string, so a name such as `=1+1` is never a formula.

use std::collections::HashMap;

use rust_xlsxwriter::{
    DocProperties, Format, FormatAlign, FormatBorder, Formula, Workbook, Worksheet, XlsxError,
};

use super::html::{HUGE, shown};
use super::page::{Cell, Page, Role, Row, Shape};

const INK: u32 = 0x1F3A5F;
/// The usual colour of a number that was entered rather than calculated.
const INPUT_BLUE: u32 = 0x0000C0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Style {
    role: Role,
    shape: Option<Shape>,
    is_input: bool,
    is_huge: bool,
    to_right: bool,
}

impl Style {
    fn format(self) -> Format {
        let format = match self.role {
            Role::Title => Format::new().set_bold().set_font_size(13).set_font_color(INK),
            Role::Note => Format::new().set_font_color(0x555555),
            Role::Headings => Format::new().set_bold().set_font_color(0xFFFFFF).set_background_color(INK),
            Role::Data if self.is_input => Format::new().set_font_color(INPUT_BLUE),
            Role::Data => Format::new(),
            Role::Total => Format::new().set_bold().set_border_top(FormatBorder::Thin),
        };
        let format = match self.to_right {
            true => format.set_align(FormatAlign::Right),
            false => format.set_align(FormatAlign::Left).set_indent(1),
        };
        format.set_num_format(match self.shape {
            None => "@".into(),
            Some(_) if self.is_huge => "0.0000E+00".into(),
            Some(Shape::Whole) => "#,##0".into(),
            Some(Shape::Decimal(places)) => format!("#,##0.{}", "0".repeat(places)),
            Some(Shape::Percent(places)) => format!("0.{}%", "0".repeat(places)),
        })
    }
}

fn write_page(
    sheet: &mut Worksheet,
    page: &Page,
    formats: &mut HashMap<Style, Format>,
) -> Result<(), XlsxError> {
    sheet.set_name(&page.name)?.set_screen_gridlines(false).set_landscape().set_print_fit_to_pages(1, 0);
    let mut widths: Vec<usize> = Vec::new();
    for (at, Row { role, number, cells }) in page.rows.iter().enumerate() {
        for (column, cell) in (0u16..).zip(cells) {
            let mut style = Style {
                role: *role,
                shape: None,
                is_input: false,
                is_huge: false,
                to_right: page.is_numeric(at, column.into()),
            };
            if let Cell::Number(number, shape) = cell {
                style.is_huge = number.value.abs() >= HUGE;
                (style.shape, style.is_input) = (Some(*shape), column > 0 && number.is_constant());
            }
            let format = formats.entry(style).or_insert_with(|| style.format());
            match cell {
                Cell::Text(text) => sheet.write_string_with_format(*number, column, text, format)?,
                Cell::Number(expr, _) if !expr.is_constant() => {
                    let result = if expr.value.is_finite() { expr.value.to_string() } else { "-".into() };
                    let formula = Formula::new(expr.text.replace(&page.prefix(), "")).set_result(result);
                    sheet.write_formula_with_format(*number, column, formula, format)?
                }
                Cell::Number(expr, _) if expr.value.is_finite() => {
                    sheet.write_number_with_format(*number, column, expr.value, format)?
                }
                Cell::Number(..) => sheet,
            };
            // The last text of a row may run on into the empty cells beside it.
            let runs_on = usize::from(column) + 1 == cells.len()
                && matches!(cell, Cell::Text(_))
                && *role != Role::Headings
                && !style.to_right;
            widths.resize(widths.len().max(cells.len()), 6);
            let width = &mut widths[usize::from(column)];
            *width = (*width).max(if runs_on { 0 } else { shown(cell).chars().count() });
        }
    }
    for (column, width) in (0..).zip(widths) {
        sheet.set_column_width(column, width.min(45) as f64 * 1.1 + 4.0)?;
    }
    if let [headings] = page.rows.iter().filter(|row| row.role == Role::Headings).collect::<Vec<_>>()[..] {
        sheet.set_freeze_panes(headings.number + 1, 0)?;
    }
    Ok(())
}

pub(super) fn write<'a>(title: &str, pages: impl Iterator<Item = &'a Page>) -> Result<Vec<u8>, XlsxError> {
    let (mut workbook, mut formats) = (Workbook::new(), HashMap::new());
    workbook.set_properties(&DocProperties::new().set_title(format!("PAR sheet: {title}")));
    for page in pages {
        write_page(workbook.add_worksheet(), page, &mut formats)?;
    }
    workbook.save_to_buffer()
}
