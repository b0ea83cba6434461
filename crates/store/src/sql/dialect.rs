//! The words on which SQLite and Postgres differ.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    /// Follows a column, and holds if its value is in the list that parameter `number` gives.
    pub fn in_list(self, number: u8) -> String {
        match self {
            Self::Sqlite => format!("IN (SELECT value FROM json_each(?{number}))"),
            Self::Postgres => format!("= ANY (?{number})"),
        }
    }

    /// The list in parameter `number`, as a table `name` with the column `value`.
    pub fn list_as_table(self, number: u8, name: &str) -> String {
        match self {
            Self::Sqlite => format!("json_each(?{number}) AS {name}"),
            Self::Postgres => format!("unnest(?{number}) AS {name} (value)"),
        }
    }

    /// Ends a `SELECT`, so that the rows which it finds in `table` stay until this write ends.
    pub fn locking_rows_of(self, table: &str) -> String {
        match self {
            Self::Sqlite => String::new(),
            Self::Postgres => format!("FOR UPDATE OF {table}"),
        }
    }

    /// The function that finds a substring, counting from 1, with 0 for none.
    pub fn find(self) -> &'static str {
        match self {
            Self::Sqlite => "instr",
            Self::Postgres => "strpos",
        }
    }

    /// The cosine distance between `column` and the vector in parameter `number`.
    pub fn distance(self, column: &str, number: u8) -> String {
        match self {
            Self::Sqlite => format!("vec_distance_cosine({column}, ?{number})"),
            // As a subquery, the array is converted once and not for every row.
            Self::Postgres => format!("{column} <=> (SELECT ?{number}::vector)"),
        }
    }

    /// Fills in a migration's placeholders.
    pub fn schema(self, template: &str) -> String {
        let words = [
            ("{primary serial}", "INTEGER PRIMARY KEY", "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY"),
            // Given an index on the number alone, Postgres may walk the whole table to find one chat's newest rows.
            ("{serial}", "INTEGER PRIMARY KEY", "BIGINT GENERATED ALWAYS AS IDENTITY"),
            ("{text}", "TEXT", "TEXT COLLATE \"C\""),
            ("{bytes}", "BLOB", "BYTEA"),
            ("{clustered}", "WITHOUT ROWID", ""),
        ];
        words.into_iter().fold(template.to_owned(), |sql, (placeholder, sqlite, postgres)| {
            sql.replace(placeholder, if self == Self::Sqlite { sqlite } else { postgres })
        })
    }
}
