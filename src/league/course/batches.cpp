#include "liga/league/course/batches.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

#include "liga/core/csv.hpp"
#include "liga/core/names.hpp"
#include "liga/core/signals.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/exports/csv.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/permissions.hpp"
#include "liga/store/accounts.hpp"
#include "liga/store/submissions.hpp"

namespace liga::league {
namespace {

std::string sender_in(const CollectedFile& file) {
  if (file.is_folder) return file.name;
  const fs::path stem = fs::path(file.name).stem();
  return stem.extension() == ".tar" || file.name.ends_with(".txt") ? stem.stem() : stem;
}

// File names often lack the spaces and the accents of a real name.
std::string spelt_as_listed(Database& database, const std::string& sender) {
  const auto key_of = [](const std::string& name) {
    return person_key(without_accents(replace_all(replace_all(replace_all(name, "_", " "), "-", " "), ".", " ")));
  };
  std::vector<Account> bearers = store::accounts(database);
  std::erase_if(bearers, [&](const Account& account) {
    return account.is_staff() || ((account.real_name.empty() || key_of(account.real_name) != key_of(sender)) &&
                                  student_id_key(account.student_id) != student_id_key(sender));
  });
  expect_unambiguous(database, sender, bearers);
  return bearers.size() == 1 && !is_name_taken(database, sender) ? bearers.front().name : sender;
}

// Returns the name of the entrant that a submission under `name` goes to.
std::string entrant_behind(Database& database, LeagueId league, const std::string& name) {
  const auto account = store::find_account(database, name);
  const auto playing = account ? entrant_of(database, *account, league) : std::nullopt;
  return playing ? playing->name : name;
}

// Returns the submission in which the entrant or its sender already sent this file, unless that one failed.
std::optional<Submission> sent_before(Database& database, LeagueId league, const std::string& name,
                                      const admission::Upload& upload, SubmitOptions options) {
  std::vector<Submission> sent;
  if (const auto account = store::find_account(database, name))
    sent = store::submissions_sent_by(database, account->id, league);
  if (const auto entrant = store::find_entrant(database, league, entrant_behind(database, league, name)))
    std::ranges::move(submissions_of(database, entrant->id), std::back_inserter(sent));
  std::erase_if(sent, [&, digest = upload.content.digest()](const Submission& each) {
    return each.upload != digest || each.filename != upload.filename || each.try_only != options.try_only ||
           (each.decided() && each.status != Submission::Status::admitted);
  });
  return sent.empty() ? std::nullopt : std::optional(std::move(sent.back()));
}

// Runs a step for one file, and keeps its refusal as the row's problem.
void attempt_for(BatchRow& row, const std::function<void()>& step) {
  try {
    if (!row.problem) step();
  } catch (const UsageError& error) {
    row.problem = error.message();
  } catch (const Refusal& error) {
    row.problem = error.message();
  }
}

std::string_view status_in(const BatchRow& row) {
  return row.submission ? name_of(row.submission->status) : "not_sent";
}

std::string message_in(const BatchRow& row, Locale locale) {
  if (!row.submission) return row.problem.value_or(verbatim("")).text(locale);
  if (row.was_sent_before) return Message{"batch.sent_before", {{"id", number_of(row.submission->id)}}}.text(locale);
  std::vector<Message> messages = row.submission->explanation;
  std::ranges::copy(row.submission->warnings, std::back_inserter(messages));
  return text_of(messages, locale);
}

}  // namespace

std::vector<CollectedFile> collected_in(const std::vector<File>& files) {
  std::vector<CollectedFile> collected;
  std::map<std::string, std::vector<File>> folders;
  for (const File& file : files) {
    const std::size_t slash = file.path.find('/');
    if (slash == std::string::npos) {
      collected.push_back({file.path, false, [file] { return admission::Upload{file.path, file.content}; }});
    } else {
      folders[file.path.substr(0, slash)].push_back({file.path.substr(slash + 1), file.content});
    }
  }
  for (const auto& folder : folders)
    collected.push_back({folder.first, true, [folder] { return admission::Upload::of(folder.first, folder.second); }});
  std::ranges::sort(collected, {}, &CollectedFile::name);
  return collected;
}

std::vector<BatchRow> submit_each(Database& database, LeagueId league, const std::vector<CollectedFile>& files,
                                  NewEntrant intent, SubmitOptions options) {
  expect_not_archived(store::league(database, league));
  std::vector<BatchRow> rows;
  std::vector<std::string> senders(files.size());
  std::map<std::string, std::vector<std::string>> files_by_entrant;
  for (std::size_t i = 0; i < files.size(); ++i) {
    BatchRow& row = rows.emplace_back(BatchRow{printable(files[i].name)});
    attempt_for(row, [&] {
      const std::string sender = spelt_as_listed(database, validated_entrant_name(sender_in(files[i])));
      const bool is_known = is_name_taken(database, public_name(database, sender));
      senders[i] = name_to_submit_under(database, sender, is_known ? NewEntrant::only_without_class_list : intent);
      row.name = entrant_behind(database, league, senders[i]);
      files_by_entrant[name_key(row.name)].push_back(row.file);
    });
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    throw_if_interrupted();
    BatchRow& row = rows[i];
    attempt_for(row, [&] {
      if (const std::vector<std::string>& same = files_by_entrant[name_key(row.name)]; same.size() > 1)
        throw Refusal(Message{"batch.several", {{"name", row.name}, {"files", each_of(same)}}});
      const admission::Upload upload = files[i].read();
      const std::optional<Submission> earlier = sent_before(database, league, senders[i], upload, options);
      row.submission =
          earlier ? *earlier : submission_by_id(database, submit(database, league, senders[i], upload, options));
      row.was_sent_before = earlier.has_value();
      row.name = entrant_by_id(database, row.submission->entrant).name;
    });
  }
  return rows;
}

Json json_of(const std::vector<BatchRow>& rows, Locale locale) {
  Json all = Json::array();
  for (const BatchRow& row : rows) {
    all.push_back({{"file", row.file},
                   {"name", row.name.empty() ? Json() : Json(row.name)},
                   {"submission", row.submission ? Json(number_of(row.submission->id)) : Json()},
                   {"status", status_in(row)},
                   {"message", message_in(row, locale)}});
  }
  return {{"rows", std::move(all)}};
}

std::string csv_of(const std::vector<BatchRow>& rows, Locale locale) {
  std::string text = csv_headings({"file", "name", "verdict", "message"}, locale) + "\r\n";
  for (const BatchRow& row : rows) {
    text += fmt::format("{},{},{},{}\r\n", csv_text(row.file), csv_text(row.name),
                        csv_word("verdict", status_in(row), locale),
                        csv_text(replace_all(message_in(row, locale), "\n", " ")));
  }
  return csv_start(text) + text;
}

}  // namespace liga::league
