#pragma once

#include "pages/common/page.hpp"
#include "requests/single_use_forms.hpp"

// Slips are the printable cards with pupils' first passwords. The forms that make such passwords act only once.
namespace liga::web {

// Returns a new value for the hidden field "once". It tells a form that is sent twice from one that is filled in twice.
std::string once_field();

// Runs `act`, unless the same form has been sent before. Redirects to the slips of the passwords that `act` made. If it
// made none, redirects to `path` with the message `done`.
Response act_once(const Call& call, const std::function<SingleUseForms::Passwords()>& act, const std::string& path,
                  std::string_view done);

Page slips_page();

}  // namespace liga::web
