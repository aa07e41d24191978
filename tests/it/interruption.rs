//! Ctrl-C ends a run, and leaves neither a false verdict nor half a file.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

fn start(folder: &Path, args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cbl"));
    command.args(args).current_dir(folder).env("TMPDIR", folder);
    command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

fn interrupt(mut child: Child) -> ExitStatus {
    if child.try_wait().unwrap().is_none() {
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    }
    child.wait().unwrap()
}

fn files(folder: &Path) -> Vec<String> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn an_interrupted_solver_is_no_dispute() {
    let folder = tempfile::tempdir().unwrap();
    // Ever later, until a run ends in time, so that some are interrupted inside z3 on any machine.
    for step in 0.. {
        let child = start(folder.path(), &["verify", "--all", "--system", "sl"]);
        std::thread::sleep(Duration::from_millis(20).mul_f64(1.3_f64.powi(step)));
        let status = interrupt(child);
        if status.success() {
            break;
        }
        assert_eq!(status.signal(), Some(2), "{status}");
    }
}

#[test]
fn an_interrupted_write_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = start(folder.path(), &["verify", "--all", "--roots", "3", "--certificate", "all.json"]);
    while files(folder.path()).is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    let status = interrupt(child);
    assert!(status.success() || status.code() == Some(130), "{status}");
    for file in files(folder.path()) {
        assert_eq!(file, "all.json");
        let saved = std::fs::read(folder.path().join(file)).unwrap();
        assert!(serde_json::from_slice::<serde::de::IgnoredAny>(&saved).is_ok());
    }
}
