//! Outside engines as the command line names them: `./pbrain-new,name=new,arg=--quiet`.

use std::env;
use std::path::{self, Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use narabe_arena::{EnginePool, EntrantLimits, Program};
use narabe_players::{OpponentError, OutsideEngine, OutsideEngines, OutsideName};
use narabe_rules::quoted;

use super::duration;

/// How far past its time an engine is waited for. Nothing is at stake, so it is more than in a match.
const TOLERANCE: Duration = Duration::from_secs(3);

/// An outside engine to play against or to analyse with.
#[derive(Clone, Debug)]
pub(crate) struct ProgramSpec {
    pub(crate) name: OutsideName,
    program: Program,
    tolerance: Duration,
}

/// A built-in player, or else an outside engine.
#[derive(Clone, Debug)]
pub(crate) enum OrProgram<T> {
    BuiltIn(T),
    Program(Box<ProgramSpec>),
}

impl<T> OrProgram<T> {
    /// Takes a text as a program if `built_in` does not know its name: a `value_parser` for clap.
    pub(crate) fn read(
        text: &str,
        built_in: Result<T, OpponentError>,
    ) -> Result<OrProgram<T>, String> {
        match built_in {
            Ok(player) => Ok(OrProgram::BuiltIn(player)),
            Err(error @ (OpponentError::UnknownOpponent(_) | OpponentError::UnknownPlayer(_))) => {
                let who = split_options(text).0;
                if !who.contains(path::is_separator) && find_program(&who).is_err() {
                    return Err(format!("{error}, or give an engine's path"));
                }
                text.parse().map(Box::new).map(OrProgram::Program)
            }
            Err(error) => Err(error.to_string()),
        }
    }

    pub(crate) fn program(&self) -> Option<&ProgramSpec> {
        if let OrProgram::Program(spec) = self { Some(spec) } else { None }
    }
}

impl FromStr for ProgramSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<ProgramSpec, String> {
        read_spec(text).map_err(|error| format!("{error:#}"))
    }
}

fn read_spec(text: &str) -> anyhow::Result<ProgramSpec> {
    ensure!(!text.contains(char::is_control), "{} has a control character", quoted(text));
    let (who, options) = split_options(text);
    let (name, program) = find_program(&who)?;
    ensure!(may_run(&program.path), "cannot start {who}: the file is not executable");
    let mut spec = ProgramSpec { name: OutsideName::like(&name), program, tolerance: TOLERANCE };
    for (key, value) in options {
        let place = || format!("{key}={value}");
        match key {
            "name" if value.trim().is_empty() => bail!("name= needs a name"),
            "name" => spec.name = OutsideName::like(value.trim()),
            "tolerance" => {
                spec.tolerance =
                    duration(&value).map_err(|why| anyhow!(why)).with_context(place)?;
            }
            _ => set_option(&mut spec.program, key, &value).with_context(place)?,
        }
    }
    Ok(spec)
}

/// The engines, none of which has been started yet.
pub(crate) fn outside_engines<'a>(
    specs: impl IntoIterator<Item = &'a ProgramSpec>,
) -> anyhow::Result<OutsideEngines> {
    let mut engines = Vec::<Arc<dyn OutsideEngine>>::new();
    for ProgramSpec { name, program, tolerance } in specs.into_iter().cloned() {
        ensure!(
            engines.iter().all(|engine| engine.name() != name),
            "two engines are called {}: add ,name=NAME to one",
            name.as_str()
        );
        let limits = EntrantLimits { tolerance, ..EntrantLimits::default() };
        engines.push(Arc::new(EnginePool::new(name, program, limits)));
    }
    Ok(OutsideEngines::new(engines))
}

/// A comma starts an option only if `key=` follows it, so a path or a value may have commas.
pub(crate) fn split_options(spec: &str) -> (String, Vec<(&str, String)>) {
    let is_key = |key: &str| key.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    let mut pieces = spec.split(',');
    let mut who = pieces.next().unwrap_or_default().to_owned();
    let mut options: Vec<(&str, String)> = Vec::new();
    for piece in pieces {
        match piece.split_once('=').filter(|(key, _)| is_key(key.trim())) {
            Some((key, value)) => options.push((key.trim(), value.to_owned())),
            None => options.last_mut().map_or(&mut who, |last| &mut last.1).extend([",", piece]),
        }
    }
    (who, options)
}

pub(crate) fn set_option(program: &mut Program, key: &str, value: &str) -> anyhow::Result<()> {
    match (key, value) {
        ("arg", _) => program.arguments.push(value.to_owned()),
        ("dir", _) if Path::new(value).is_dir() => program.folder = Some(value.into()),
        ("dir", _) => bail!("there is no such folder"),
        ("by-board", "yes" | "true" | "no" | "false") => {
            program.by_board = matches!(value, "yes" | "true");
        }
        ("by-board", _) => bail!("write yes or no"),
        _ => match key.strip_prefix("info.").filter(|key| !key.is_empty()) {
            Some(key) => program.info.push((key.to_owned(), value.to_owned())),
            None => bail!("there is no such option: --help lists them"),
        },
    }
    Ok(())
}

/// The program at a path or on `PATH`, and its usual name.
pub(crate) fn find_program(who: &str) -> anyhow::Result<(String, Program)> {
    let mut program = Program::default();
    if let Some(path) = executable(Path::new(who)) {
        // Engines look for their settings and weights beside themselves.
        program.path = path::absolute(path)?;
        program.folder = program.path.parent().map(Path::to_owned);
    } else {
        let folders = env::var_os("PATH").filter(|_| !who.contains(path::is_separator));
        let found =
            folders.iter().flat_map(env::split_paths).find_map(|at| executable(&at.join(who)));
        let hint = if who.contains(' ') { " (give each argument as ,arg=TEXT)" } else { "" };
        program.path = path::absolute(found.with_context(|| {
            format!("{who} is neither a built-in player nor a program that can be found{hint}")
        })?)?;
    }
    let file = program.path.file_name().unwrap_or_default().to_string_lossy();
    let file = file.strip_suffix(".exe").unwrap_or(&file);
    let name = file.strip_prefix("pbrain-").filter(|name| !name.is_empty()).unwrap_or(file);
    Ok((name.to_owned(), program))
}

#[cfg(unix)]
fn may_run(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn may_run(_: &Path) -> bool {
    true
}

/// The file at this path, where Windows users may leave out `.exe`.
fn executable(path: &Path) -> Option<PathBuf> {
    let with_extension = path.with_added_extension(env::consts::EXE_EXTENSION);
    [path.to_owned(), with_extension].into_iter().find(|path| path.is_file())
}
