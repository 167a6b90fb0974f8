// The table of every page and every form of the site. site_map.test.js fails if the source has one that is missing here.
import assert from "node:assert/strict";
import { PASSWORD, eventually, starter } from "./support.js";

const LEAGUE = "/leagues/blef";

// `open` is an address at which the page can be seen, and is missing for a download or a page that only a form leads to.
const ofLeague = (name, more) => ({ path: `/leagues/{league}/${name}`, open: `${LEAGUE}/${name}`, ...more });
export const PAGES = [
  { path: "/", open: "/", live: true, isPublic: true },
  { path: "/leagues/{league}", open: LEAGUE, live: true, isPublic: true },
  { path: "/queue", open: "/queue", live: true, isPublic: true },
  ...["table", "charts", "cross", "bracket", "projector", "matches"].map((name) => ofLeague(name, { live: true, isPublic: true })),
  ...["programs", "rounds", "settings", "entrants", "submissions", "class"].map((name) => ofLeague(name, { live: true })),
  ...["team", "teams", "milestones", "marks", "assistants", "history"].map((name) => ofLeague(name, { live: true })),
  { path: "/organiser", open: "/organiser", live: true },
  { path: "/organiser/games", open: "/organiser/games", live: true },
  { path: "/accounts/{id}", open: "/accounts/1", live: true },
  { path: "/leagues/{league}/entrants/{id}", open: `${LEAGUE}/entrants/1`, live: true, isPublic: true, needsPlay: true },
  { path: "/submissions/{id}", open: "/submissions/1", live: true, needsPlay: true },
  { path: "/submissions/{id}/coach", open: "/submissions/1/coach", live: true, needsPlay: true },
  { path: "/comparisons/{id}", open: "/comparisons/1", live: true, needsPlay: true, needsPupil: true },
  { path: "/matches/{id}", open: "/matches/1", needsPlay: true },
  ...["rules", "send", "class/import", "similar", "batch"].map((name) => ofLeague(name)),
  ...["/account", "/play", "/play/rules"].map((path) => ({ path, open: path })),
  ...["/sign-in", "/sign-up", "/play/table", "/slips/{id}", "/assets/{version}/{file}", "/submissions/{id}/file"].map((path) => ({ path })),
  ...["/organiser/games/{game}", "/games/{game}/{version}/viewer"].map((path) => ({ path })),
  ...["log", "export", "input", "stderr"].map((name) => ({ path: `/matches/{id}/${name}` })),
  ...["marks.csv", "sources.zip", "published.zip", "similar/{id}/{other}"].map((name) => ({ path: `/leagues/{league}/${name}` })),
  ...["table.csv", "class.csv", "draft", "judge-input", "starters/{file}"].map((name) => ({ path: `/leagues/{league}/${name}` })),
];

const count = (table) => `select count(*) from ${table}`;
const setting = (name) => `select settings ->> '${name}' from leagues where name = 'blef'`;
const siteValue = (key) => `select value from site where key = '${key}'`;
const pause = (site) => site.liga("pause");
const idle = (site) => eventually(async () => (await site.ask(count("submissions where status in ('queued', 'checking')"))) === "0", "verdicts");
const members = count("memberships where left_at is null");
const zipped = (name, files) => (site) => site.zip(site.writeGame(name, {}, files));

async function failJudge(site) {
  await site.liga("league", "create", "quiet", "--game", "whisper", "--set", "broken=true");
  await assert.rejects(site.liga("submit", "nod", "house:nod", "--new", "--league", "quiet"), /judge/);
  await site.liga("league", "set", "broken=false", "--league", "quiet");
}

// The rows run in order on one site, where the pupil "ala" (account 2) has versions 1 and 2 in the league.
//
//   form     the data-form of the form, and `button` the value of its button, if it has one;
//   as       who is signed in, if it is not the organiser;
//   fields   what is typed and chosen; `wrong` replaces some of it with what the site refuses;
//   file     makes the file that is chosen, in this form or in the one that it comes `after`;
//   state    if the form stores something, a query whose value the form changes, and `becomes` the new value, or `adds` the difference;
//   asks     the form destroys something, so its button is behind a question;
//   plain    the browser has no JavaScript. play.test.js tries a table's forms with their script;
//   other    for a form that edits: another field, which an older tab changes, and `clash` a third value for `fields`.
export const FORMS = [
  { form: "sign-up", as: "", at: "/sign-up", fields: { name: "Żaneta", password: PASSWORD, real_name: "Żaneta Lis", class: "2a" }, wrong: { name: "boss" }, state: count("accounts"), adds: 1 },
  { form: "sign-in", as: "", at: "/sign-in", fields: { name: "ala", password: PASSWORD }, wrong: { password: "not this one" }, state: count("tokens"), adds: 1 },
  { form: "sign-out", as: "Żaneta", at: "/queue", button: "sign_out", state: count("tokens"), adds: -1 },
  { form: "password", as: "Żaneta", at: "/account", button: "password", fields: { password: PASSWORD, new_password: "another horse" }, wrong: { password: "not this one" }, state: "select password_hash from accounts where id = 3" },
  { form: "tokens", at: "/account", button: "token", state: count("tokens"), adds: 1 },
  { form: "tokens", at: "/account", button: "revoke", asks: true, state: count("tokens") },
  { form: "version/1", as: "ala", at: `${LEAGUE}/programs`, button: "choose", state: "select submission_id from entrants where id = 1", becomes: "1" },
  { form: "verdict", as: "ala", at: "/submissions/2", state: "select submission_id from entrants where id = 1", becomes: "2" },
  { form: "coach", as: "ala", at: "/submissions/1/coach", state: count("coachings"), adds: 1 },
  { form: "practice", as: "ala", at: `${LEAGUE}/programs`, button: "practise", fields: { submission: "1", opponent: "house:fox" }, before: pause, state: "select sum(planned) from series where kind = 'practice'", adds: 1 },
  { form: "compare", as: "ala", at: `${LEAGUE}/programs`, button: "compare", fields: { newer: "1", older: "2" }, wrong: { older: "1" }, state: count("comparisons"), adds: 1 },
  { form: "comparison", as: "ala", at: "/comparisons/1", button: "stop", asks: true, state: "select status from comparisons", becomes: "stopped" },
  { form: "send", as: "ala", at: `${LEAGUE}/send`, fields: { code: starter("blef", "starter.py"), filename: "bot.py", try_only: true }, wrong: { code: " " }, state: count("submissions where entrant_id = 1"), adds: 1 },
  { form: "found", as: "ala", at: `${LEAGUE}/team`, button: "found", before: (site) => site.liga("league", "set", "team_size=3"), fields: { name: "Sowy" }, wrong: { name: "boss" }, state: members, adds: 1 },
  { form: "invite", as: "ala", at: `${LEAGUE}/team`, button: "invite", fields: { name: "Żaneta" }, wrong: { name: "boss" }, state: count("invitations"), adds: 1 },
  { form: "invited", as: "ala", at: `${LEAGUE}/team`, button: "withdraw", state: count("invitations"), adds: -1 },
  { form: "leave", as: "ala", at: `${LEAGUE}/team`, button: "leave", asks: true, state: members, adds: -1 },
  { form: "add-member", at: `${LEAGUE}/teams`, button: "add", fields: { account: "3", name: "Kruki" }, wrong: { name: "boss" }, state: members, adds: 1 },
  { form: "team", at: `${LEAGUE}/teams`, button: "rename", asks: true, fields: { name: "Wrony" }, wrong: { name: "boss" }, clash: { name: "Gawrony" }, state: "select name from entrants where is_team", becomes: "Wrony" },
  { form: "invitation", as: "ala", at: `${LEAGUE}/team`, button: "accept", before: (site) => site.store("insert into invitations select id, 2 from entrants where is_team"), state: members, adds: 1 },
  { form: "member/2", at: `${LEAGUE}/teams`, button: "remove", asks: true, state: members, adds: -1 },
  { form: "add-milestone", at: `${LEAGUE}/milestones`, button: "add", fields: { name: "pierwszy", bot: "timid", need: "60" }, wrong: { name: " " }, state: count("milestones"), adds: 1 },
  { form: "milestone", at: `${LEAGUE}/milestones`, button: "change", fields: { need: "70" }, wrong: { name: " " }, clash: { need: "80" }, other: { name: "drugi" }, state: "select need from milestones", becomes: "70" },
  { form: "milestone-remove", at: `${LEAGUE}/milestones`, button: "remove", asks: true, state: count("milestones"), adds: -1 },
  { form: "batch", at: `${LEAGUE}/batch`, file: zipped("inbox", { "ala.py": starter("blef", "starter.py") }), state: count("submissions where filename = 'ala.py'"), adds: 1 },
  { form: "add-assistant", at: `${LEAGUE}/assistants`, button: "add", fields: { name: "Wrona", real_name: "Ewa Wrona" }, wrong: { name: "boss" }, state: count("assistants"), adds: 1 },
  { form: "assistant", at: `${LEAGUE}/assistants`, button: "release", state: count("assistants"), adds: -1 },
  { form: "resume", at: `${LEAGUE}/rounds`, button: "resume", before: (site) => site.liga("pause", "--league", "blef"), state: "select paused from leagues", becomes: "0" },
  { form: "lobby", plain: true, at: "/play?game=blef", fields: { name: "Łucja", opponent: "house:timid", pace: "100", deals: "1" }, wrong: { name: " " } },
  { form: "move", plain: true, at: "/play/table", fields: { first: "7", second: "2" } },
  { form: "again", plain: true, at: "/play/table", button: "again" },
  { form: "lobby", plain: true, at: "/play?game=connect4", fields: { name: "Łucja", pace: "100" }, wrong: { name: " " } },
  { form: "choice", plain: true, at: "/play/table" },
  { form: "league", at: "/organiser", button: "create", fields: { name: "karty", game: "septica" }, wrong: { name: "a/b" }, state: count("leagues where game = 'septica'"), adds: 1 },
  { form: "announcement", at: "/organiser", button: "announce", fields: { announcement: "Finał\nw piątek" }, clash: { announcement: "W sobotę" }, other: { contact: "a@school.example" }, state: siteValue("announcement"), becomes: "Finał\nw piątek" },
  { form: "join-code", at: "/organiser", button: "code", asks: true, state: siteValue("join_code") },
  { form: "backup", at: "/organiser", button: "backup", downloads: true },
  { form: "house-bot", at: `${LEAGUE}/entrants`, button: "enter", fields: { bot: "fox" }, state: count("entrants where name = 'fox'"), adds: 1 },
  { form: "start", at: `${LEAGUE}/rounds`, button: "start", fields: { repeat: "2", friendly: true }, wrong: { repeat: "999999999" }, before: idle, state: count("series where kind = 'round'"), adds: 1 },
  { form: "round/1", at: `${LEAGUE}/rounds`, button: "cancel", asks: true, state: "select status from series where kind = 'round' and number = 1", becomes: "cancelled" },
  { form: "set-aside", at: `${LEAGUE}/rounds`, button: "retry", before: (site) => site.setLadderAside(), state: count("fixtures where status = 'set aside'"), becomes: "0" },
  { form: "retry", at: "/queue", button: "resume", before: (site) => site.setLadderAside(), state: count("fixtures where status = 'set aside'"), becomes: "0" },
  { form: "pause", at: "/organiser", button: "resume", before: pause, state: siteValue("paused") },
  { form: "schedule", at: `${LEAGUE}/rounds`, button: "schedule", fields: { at: "2036-01-04T18:00", every: "week", skip: "2036-01-11", each_friendly: true }, wrong: { skip: "the holidays" }, state: count("schedules"), adds: 1 },
  { form: "reschedule/1", at: `${LEAGUE}/rounds`, button: "reschedule", fields: { every: "month" }, wrong: { skip: "the holidays" }, clash: { every: "day" }, other: { each_friendly: false }, state: "select every from schedules", becomes: "month" },
  { form: "unschedule/1", at: `${LEAGUE}/rounds`, button: "unschedule", asks: true, state: count("schedules"), adds: -1 },
  { form: "settings", at: `${LEAGUE}/settings`, fields: { deadline: "2036-06-01T12:00", visitors: "closed" }, wrong: { time_zone: "Mars/Olympus" }, clash: { deadline: "2036-07-01T12:00" }, other: { daily_versions: "7" }, state: setting("visitors"), becomes: "closed" },
  { form: "league-name", at: "/leagues/karty/settings", button: "rename", fields: { league_name: "siódemka" }, wrong: { league_name: "blef" }, state: "select name from leagues where game = 'septica'", becomes: "siódemka" },
  { form: "archive", at: "/leagues/siódemka/settings", button: "delete", asks: true, state: count("leagues"), adds: -1 },
  { form: "entrant/1", at: `${LEAGUE}/entrants`, button: "disqualify", asks: true, state: "select status from entrants where id = 1", becomes: "disqualified" },
  { form: "person", at: `${LEAGUE}/class`, button: "add", fields: { name: "pani", real_name: "Anna Kot", organiser: true }, wrong: { name: "ala" }, state: count("accounts where role = 'organiser'"), adds: 1 },
  { form: "import", at: `${LEAGUE}/class`, button: "preview", fields: { list: "Imię\tNazwisko\nJan\tNowak\n", class: "3b" }, wrong: { list: " " }, shows: "import.plan" },
  { form: "import-plan", after: "import", button: "apply", fields: { class: "3b" }, state: count("accounts where class = '3b'"), adds: 1 },
  { form: "first-passwords", at: `${LEAGUE}/class`, button: "renew", asks: true, state: "select password_hash from accounts where class = '3b'" },
  { form: "details", at: "/accounts/2", button: "edit", fields: { real_name: "Alicja Żak" }, clash: { real_name: "Ala Żak" }, other: { class: "1c" }, state: "select real_name from accounts where id = 2", becomes: "Alicja Żak" },
  { form: "nickname", at: "/accounts/3", button: "rename", fields: { nickname: "sowa" }, wrong: { nickname: "boss" }, clash: { nickname: "kruk" }, state: "select name from accounts where id = 3", becomes: "sowa" },
  { form: "reset", at: "/accounts/3", button: "reset", asks: true, state: "select password_hash from accounts where id = 3" },
  { form: "merge", at: "/accounts/2", button: "merge", asks: true, fields: { from: "kruk" }, state: count("accounts"), adds: -1 },
  { form: "access", at: "/accounts/2", button: "delete", asks: true, state: count("accounts"), adds: -1 },
  { form: "game", at: "/organiser/games", button: "upload", file: zipped("whisper"), state: count("games"), adds: 1 },
  { form: "game-offer", after: "game", button: "confirm", file: zipped("mute", { "judge.py": "print()" }), state: count("games"), adds: 1 },
  { form: "judge-retry", at: "/organiser/games", button: "retry", before: failJudge, state: count("judge_failures"), becomes: "0" },
  { form: "game-remove", at: "/organiser/games", button: "remove", asks: true, state: count("games"), adds: -1 },
];
