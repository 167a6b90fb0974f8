// The rules page's examples, which the dealer itself plays.
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "holdem/dealer.hpp"
#include "holdem/holdem.hpp"
#include "holdem/protocol.hpp"
#include "liga/core/text.hpp"

namespace liga::games::holdem {
namespace {

Json hands_of(Locale locale) {
  Json hands = Json::array();
  for (const char* example : {"9h 8h 7h 6h 5h", "Qc Qd Qh Qs 4d", "8c 8d 8s Kh Ks", "Ad Jd 9d 6d 2d", "5c 4d 3s 2h Ac",
                              "7c 7d 7s Kh 2c", "Jc Jh 4d 4s Ac", "Tc Th Ad 8s 3c", "Ks Jd 8h 5c 3d"}) {
    const std::vector<Card> cards = cards_named(example);
    hands.push_back(
        {{"cards", scene_of(cards, locale)},
         {"kind", Message{"holdem.hand." + ascii_lower(name_of(category_of(value_of(set_of(cards)))))}.text(locale)}});
  }
  return hands;
}

}  // namespace

Json rules_page(const Settings& settings, Locale locale) {
  const Terms terms = Terms::from(settings);
  Terms example = terms;
  example.seats = 3;
  example.deals = 1;
  example.buy_in = example.bankroll = std::max(terms.buy_in, 20 * terms.big_blind());
  HoldemDealer dealer(example);
  DealtCards dealt = {0};
  for (const Card card : cards_named("Ks 9d 4c 4h Jd 7c 2h Qs Qd Ah Kh"))
    dealt.push_back(static_cast<std::uint8_t>(card));
  dealer.begin(dealt);

  // The conversation is shown from the third seat.
  constexpr std::size_t kShown = 2;
  const TcpTransport tcp = contest_network();
  Json conversation = Json::array();
  const auto listen = [&] {
    std::string input = std::exchange(dealer.unsent[kShown], {});
    if (dealer.due()[kShown]) dealer.ask(seat_at(kShown), {}, input);
    for (std::size_t length = 0; !input.empty(); input.erase(0, length)) {
      length = tcp.length_of_block(input);
      const std::string code = "holdem.block." + input.substr(0, input.find_first_of("/ "));
      const bool is_new =
          std::ranges::none_of(conversation, [&](const Json& line) { return line.value("code", "") == code; });
      if (is_new)
        conversation.push_back(
            {{"code", code}, {"text", trim(input.substr(0, length))}, {"note", Message{code}.text(locale)}});
    }
  };
  const std::string raise = "raise " + std::to_string(2 * terms.big_blind());
  const std::vector<std::pair<std::size_t, std::string>> script = {
      {0, "reg: 1111 A"}, {1, "reg: 2222 B"}, {2, "reg: 3333 C"}, {2, raise},   {0, "fold"},  {1, "call"}, {1, "check"},
      {2, raise},         {1, "call"},        {1, "check"},       {2, "check"}, {1, "check"}, {2, "check"}};
  int said = 0;
  for (auto [seat, line] : script) {
    listen();
    if (seat == kShown && said < 2)
      conversation.push_back({{"text", line},
                              {"written", true},
                              {"note", Message{said++ == 0 ? "holdem.block.reg" : "holdem.block.reply"}.text(locale)}});
    dealer.answer(seat_at(seat), line);
    if (dealer.due().none()) dealer.advance();
  }
  listen();
  return {{"hands", hands_of(locale)},
          {"big_blind", terms.big_blind()},
          {"is_contest", terms.variant == Variant::contest},
          {"spreads_points", terms.scoring == Scoring::spread},
          {"worked", dealer.scene({"1111", "2222", "3333"}, locale, std::nullopt)},
          {"conversation", conversation}};
}

}  // namespace liga::games::holdem
