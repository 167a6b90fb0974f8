#pragma once

#include "pages/common/page.hpp"
#include "requests/single_use_forms.hpp"

// Slips are the printable cards with pupils' first passwords. The forms that make such passwords act only once.
namespace liga::web {

// Runs `act`, unless the same form has been sent before. The form's partial "once" tells one that is sent twice from
// one that is filled in twice. Redirects to the slips of the passwords that `act` made. If it made none, redirects to
// `path` with the message `done`.
Response act_once(const Call& call, const std::function<SingleUseForms::Passwords()>& act, const std::string& path,
                  std::string_view done);

Page slips_page();

}  // namespace liga::web
