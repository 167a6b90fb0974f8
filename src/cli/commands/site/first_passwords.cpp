#include "commands/site/first_passwords.hpp"

#include <fcntl.h>
#include <nlohmann/json.hpp>

#include "output/account_output.hpp"

namespace liga::cli {

void write_first_passwords(const Arguments& arguments, const std::vector<league::IssuedPassword>& enrolled) {
  const std::string csv = with_chosen_separator(arguments, league::csv_of(enrolled));
  if (const auto path = arguments.text("--output")) {
    if (std::error_code ignored; !enrolled.empty() && fs::exists(*path, ignored))
      throw Refusal(*path +
                    " exists, and may hold passwords that are known nowhere else. Nobody was added or changed: give "
                    "--output a new name");
    if (!enrolled.empty()) write_all(open_file(*path, O_WRONLY | O_CREAT | O_EXCL, 0600).get(), csv, *path);
  } else if (!arguments.has("--json")) {
    print_raw(csv);
  }
  Json all = Json::array();
  for (const auto& [account, password] : enrolled) all.emplace_back(json_of_account(account))["password"] = password;
  if (arguments.has("--json")) print_json(all);
  flush_output();
}

}  // namespace liga::cli
