#include "liga/league/leagues/notice.hpp"

#include <algorithm>

#include "liga/core/decoding.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/leagues/database.hpp"

namespace liga::league {
namespace {

constexpr std::int64_t kLongestAnnouncement = 2000;
constexpr std::size_t kLongestAddress = 254;

bool is_address(std::string_view text) {
  return text.size() <= kLongestAddress && std::ranges::count(text, '@') == 1 && !text.starts_with('@') &&
         !text.ends_with('@') && !contains(text, " ") && printable(text) == text;
}

}  // namespace

Notice notice(Database& database) {
  return {store::site_value(database, "announcement").value_or(""),
          store::site_value(database, "contact").value_or("")};
}

void set_notice(Database& database, const Notice& notice) {
  const std::string announcement = decode(trim(notice.announcement));
  const std::string_view contact = trim(notice.contact);
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  if (std::ranges::count_if(announcement, starts_character) > kLongestAnnouncement)
    throw UsageError(Message{"notice.long", {{"most", kLongestAnnouncement}}});
  if (!contact.empty() && !is_address(contact))
    throw UsageError(Message{"notice.contact", {{"typed", excerpt(contact)}}});
  Transaction transaction(database);
  store::set_site_value(database, "announcement", announcement);
  store::set_site_value(database, "contact", contact);
  transaction.commit();
}

}  // namespace liga::league
