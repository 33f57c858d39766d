use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

/// An empty folder in which the binary runs.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `dicelab ARGS`, not yet started.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dicelab"));
        command.args(shlex::split(args).unwrap()).current_dir(self.0.path()).env("COLUMNS", "100");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &str, input: &str) -> Output {
        let mut child = self.command(args).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
        std::thread::spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap()
    }

    /// Runs a command whose reader has already gone.
    pub fn run_unread(&self, args: &str) -> Output {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        self.command(args).stdout(writer).output().unwrap()
    }

    /// The JSON of a command that must succeed.
    pub fn json(&self, args: &str) -> serde_json::Value {
        let output = self.run(&format!("{args} --format json"), "");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// What a user would see of a command, for a snapshot.
    pub fn transcript(&self, args: &str, input: &str) -> String {
        let output = self.run(args, input);
        let mut seen = format!("$ dicelab {args}\n{}", String::from_utf8_lossy(&output.stdout));
        for line in String::from_utf8_lossy(&output.stderr).lines() {
            seen += format!("! {line}").trim_end();
            seen += "\n";
        }
        match output.status.code() {
            Some(0) => seen,
            code => format!("{seen}[exit {}]\n", code.unwrap_or(-1)),
        }
    }

    /// The transcripts of several commands that read no input.
    pub fn transcripts(&self, commands: &[&str]) -> String {
        commands.iter().map(|args| self.transcript(args, "")).collect::<Vec<_>>().join("\n")
    }

    /// The JSON and the CSV of each command, with the JSON on one line.
    pub fn in_json_and_csv(&self, commands: &[&str]) -> String {
        let both = |args: &&str| {
            format!("{}{}\n", self.transcript(&format!("{args} --format csv"), ""), self.json(args))
        };
        commands.iter().map(both).collect::<Vec<_>>().join("\n")
    }
}
