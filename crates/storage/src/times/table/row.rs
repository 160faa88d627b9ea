//! One row of a table, whose cells are found by their columns' names.

use crate::times::quoted;

pub(super) struct Row<'a> {
    pub names: &'a [String],
    pub cells: &'a [String],
}

impl Row<'_> {
    /// Empty if there is no such column.
    pub fn get(&self, column: &str) -> &str {
        let index = self.names.iter().position(|name| name == column);
        index.and_then(|index| self.cells.get(index)).map_or("", String::as_str)
    }

    /// `wanted` says in the error what the cell should hold.
    pub fn parse<T>(
        &self,
        column: &str,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T, String> {
        let cell = self.get(column);
        let shown = || if cell.is_empty() { "nothing".to_owned() } else { quoted(cell) };
        parse(cell).ok_or_else(|| format!("the column `{column}` has {}, and needs {wanted}", shown()))
    }

    /// As [`Self::parse`], for a cell that may be empty.
    pub fn optional<T>(
        &self,
        column: &str,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, String> {
        (!self.get(column).is_empty()).then(|| self.parse(column, wanted, parse)).transpose()
    }

    /// Fails if the row ends before a column that the header has.
    pub fn check_reaches(&self, column: &str) -> Result<(), String> {
        let is_cut = self.names.iter().skip(self.cells.len()).any(|name| name == column);
        if is_cut { Err("the row is cut short".to_owned()) } else { Ok(()) }
    }
}
