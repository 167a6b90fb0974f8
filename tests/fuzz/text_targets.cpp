// What browsers, organisers and contestants send.

#include <algorithm>

#include "liga/admission/reading/tokens.hpp"
#include "liga/core/decoding.hpp"
#include "liga/core/error.hpp"
#include "liga/core/files.hpp"
#include "liga/core/names.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/accounts/list_reading.hpp"
#include "liga/league/leagues/calendar.hpp"
#include "liga/referee/elf.hpp"
#include "referee/match/line_buffer.hpp"
#include "targets.hpp"
#include "web/http/form.hpp"
#include "web/http/header_values.hpp"
#include "web/http/url.hpp"

namespace liga::fuzz {
namespace {

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

// The content type, and then the body.
void read_form(std::string_view input) {
  const std::size_t end = std::min(input.find('\n'), input.size());
  (void)web::Form::parse(input.substr(0, end), Spool(std::string(input.substr(std::min(end + 1, input.size())))));
}

void read_headers(std::string_view input) {
  require(contains(input, web::cookie_in(input, "liga_session")), "a cookie is part of its header");
  (void)web::locale_accepted(input);
  (void)web::host_in(input);
  (void)web::path_in(input);
  web::RequestTarget target;
  web::read_target(input, target);
  require(web::read_pairs("a=" + web::percent_encode(input)) == web::Pairs{{"a", std::string(input)}},
          "escaping is undone");
  require(web::percent_encode_link(input).find_first_of("\r\n") == std::string::npos, "a link stays on its line");
}

// The first byte says what is typed.
void read_time(std::string_view input) {
  const league::Calendar calendar("Europe/Warsaw");
  const Time now = Time() + std::chrono::years(57);
  const std::string_view text = input.substr(input.empty() ? 0 : 1);
  if (input.starts_with('m')) (void)calendar.say(calendar.moment(text, now), Locale::pl);
  if (input.starts_with('d')) league::parse_day(text);
  if (input.starts_with('p')) require(calendar.next(now, league::Period::parse(text), now) > now, "a period moves on");
}

void read_source(std::string_view input) {
  require(is_utf8(to_utf8(input)) && is_utf8(printable(input)), "what is shown is UTF-8");
  try {
    require(is_utf8(decode(input)), "what is decoded is UTF-8");
  } catch (const DecodingError& error) {
    require(error.line >= 1, "what does not decode has a line");
  }
  for (const char* syntax : {"c", "java", "python", "shell"}) admission::tokens_of(input, syntax);
  const std::string name = clean_name(input.substr(0, 20), "entrant");
  require(!name_key(name).empty(), "a name has a key");
}

void cut_lines(std::string_view input) {
  using Holds = referee::LineBuffer::Holds;
  referee::LineBuffer buffer;
  for (Holds next = buffer.scan(); next == Holds::line || (next == Holds::no_line && !input.empty());
       next = buffer.scan()) {
    if (next == Holds::line) {
      require(trim(buffer.front()).size() <= referee::LineBuffer::kLongestLine && !contains(buffer.front(), "\n"),
              "a line is one line");
      buffer.pop();
      continue;
    }
    const std::span<char> room = buffer.room();
    const std::size_t size =
        input.copy(room.data(), std::min<std::size_t>(room.size(), 1 + 40 * static_cast<std::uint8_t>(input[0])));
    require(size > 0, "there is room");
    buffer.filled(size);
    input.remove_prefix(size);
  }
}

}  // namespace

Targets text_targets() {
  return {
      {"forms",
       {read_form,
        {"application/x-www-form-urlencoded\na=1+2&b=%C5%81",
         "multipart/form-data; boundary=\"x\"\n--x\r\nContent-Disposition: form-data; name=\"f\"; "
         "filename=\"a.c\"\r\n\r\nint\r\n--x--\r\n"}}},
      {"headers",
       {read_headers,
        {"a=b; liga_session=c", "pl-PL,pl;q=0.9,en;q=0.8", "/leagues/%C5%81/table?round=1",
         "https://A.example:8443/x"}}},
      {"times",
       {read_time,
        {"m2027-01-15T18:00:00+01:00", "m15.01.2027 18:00", "mfriday 18:00", "min 2h", "d2027-06-18", "p2 weeks",
         "pmonth"}}},
      {"class_lists",
       {[](std::string_view input) { league::read_pupils(league::lay_out_list(input)); },
        {"Imię;Nazwisko;Klasa\r\nAla;\"Kot\";3b\r\n", "3b\n\nName,Nickname\nOla Lis,fox\n"}}},
      {"executables",
       {[](std::string_view input) { (void)referee::read_elf(input); }, {read_file("/bin/sh").substr(0, 1024)}}},
      {"sources",
       {read_source, {"int main() { /* a */ return R\"(x)\"[0]; }", "value = '''some text''' # \xB3\xF3\x64\x9F"}}},
      {"lines", {cut_lines, {"5 0\r\n\n7 1\n"}}},
  };
}

}  // namespace liga::fuzz
