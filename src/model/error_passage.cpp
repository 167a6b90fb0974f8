#include "liga/model/error_passage.hpp"

#include "liga/core/bytes.hpp"

namespace liga {

std::string pack_passages(const std::vector<ErrorPassage>& passages) {
  std::string packed;
  for (const ErrorPassage& passage : passages) {
    put_number(packed, passage.seat);
    put_number(packed, passage.deal);
    put_number(packed, passage.last_deal - passage.deal);
    put_number(packed, passage.has_sure_start ? 1 : 0);
    put_text(packed, passage.head);
    put_number(packed, passage.cut);
    put_text(packed, passage.tail);
  }
  return packed;
}

std::vector<ErrorPassage> unpack_passages(std::string_view packed) {
  std::vector<ErrorPassage> passages;
  for (ByteReader reader(packed); !reader.done();) {
    ErrorPassage& passage = passages.emplace_back();
    passage.seat = reader.number();
    passage.deal = static_cast<int>(reader.number_up_to(kAfterLastDeal));
    passage.last_deal = passage.deal + static_cast<int>(reader.number_up_to(kAfterLastDeal - passage.deal));
    passage.has_sure_start = reader.number_up_to(1) == 1;
    passage.head = reader.text();
    passage.cut = reader.number_up_to(std::numeric_limits<std::int64_t>::max());
    passage.tail = reader.text();
  }
  return passages;
}

}  // namespace liga
