//! `narabe learn list`.

use narabe_rules::Phrased;
use narabe_session::Course;
use narabe_study::lessons::LESSONS;
use serde::Serialize;

use crate::plain::say;
use crate::teaching;

/// List the lessons, and how far you are with each
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe learn list
  narabe learn list --json")]
pub(super) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ListJson {
    finished: usize,
    /// The name of the first lesson that is not finished.
    next: Option<&'static str>,
    lessons: Vec<LessonJson>,
}

#[derive(Serialize)]
struct LessonJson {
    number: usize,
    name: &'static str,
    title: String,
    chapter: String,
    positions: usize,
    solved: usize,
    stars: usize,
}

pub(super) fn run(args: &Args, course: &Course) -> anyhow::Result<()> {
    if args.json {
        return Ok(crate::json::print(&json(course))?);
    }
    for (index, lesson) in LESSONS.iter().enumerate() {
        if index == 0 || LESSONS[index - 1].chapter != lesson.chapter {
            say(lesson.chapter.phrase())?;
        }
        let progress = teaching::progress(&course.standing(index), ["*", "-"]);
        say(format_args!("{:>4}  {progress}  {:<18}{}", index + 1, lesson.name, lesson.title()))?;
    }
    Ok(say(format_args!("\n{}.", teaching::summary(course)))?)
}

fn json(course: &Course) -> ListJson {
    let lessons = Vec::from_iter(LESSONS.iter().enumerate().map(|(index, lesson)| {
        let standing = course.standing(index);
        LessonJson {
            number: index + 1,
            name: lesson.name,
            title: lesson.title().to_string(),
            chapter: lesson.chapter.phrase().to_string(),
            positions: lesson.position_count(),
            solved: standing.solved.iter().filter(|&&it| it).count(),
            stars: standing.stars,
        }
    }));
    ListJson {
        finished: lessons.iter().filter(|it| it.stars > 0).count(),
        next: course.due().map(|it| LESSONS[it].name),
        lessons,
    }
}
