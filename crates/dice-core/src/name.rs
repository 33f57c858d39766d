use std::fmt;

/// A name that is none of the known ones. Its message lists those, and the nearest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    kind: &'static str,
    name: String,
    known: Vec<String>,
}

impl UnknownName {
    /// Finds the one of `all` that is shown as `name`, ignoring case and outer spaces. `kind` says
    /// what they are, such as "strategy".
    pub fn find<T: fmt::Display + Copy>(
        kind: &'static str,
        name: &str,
        all: &[T],
    ) -> Result<T, Self> {
        let known: Vec<String> = all.iter().map(T::to_string).collect();
        match known.iter().position(|known| known.eq_ignore_ascii_case(name.trim())) {
            Some(place) => Ok(all[place]),
            None => Err(Self { kind, name: name.to_owned(), known }),
        }
    }

    fn nearest(&self) -> Option<&String> {
        let typed = self.name.trim().to_lowercase();
        let likeness = |known: &String| strsim::normalized_damerau_levenshtein(&typed, known);
        let nearest = self.known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        nearest.filter(|known| likeness(known) >= 0.4)
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "there is no {} '{}'", self.kind, self.name)?;
        if let Some(nearest) = self.nearest() {
            write!(f, " (did you mean '{nearest}'?)")?;
        }
        write!(f, "; the choices are {}", self.known.join(", "))
    }
}

impl std::error::Error for UnknownName {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_gets_the_nearest_name_and_nonsense_gets_none() {
        let find = |name| UnknownName::find("piece", name, &["rook", "pawn"]);
        assert_eq!(find(" Pawn"), Ok("pawn"));
        assert!(find("pwan").unwrap_err().to_string().contains("did you mean 'pawn'?"));
        assert_eq!(
            find("xyz").unwrap_err().to_string(),
            "there is no piece 'xyz'; the choices are rook, pawn"
        );
    }
}
