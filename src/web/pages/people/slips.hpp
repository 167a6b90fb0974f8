#pragma once

#include "pages/page.hpp"
#include "pages/people/once_only.hpp"

namespace liga::web {

// The value of the field "once", which tells a form that is sent again from one that is filled in again.
std::string once_field();

// Runs `act`, unless this very form has been sent before. Leads to the slips of the passwords that it made, or if there
// are none to `path`, which then says `done`.
Response act_once(const Call& call, const std::function<OnceOnly::Passwords()>& act, const std::string& path,
                  std::string_view done);

Page slips_page();

}  // namespace liga::web
