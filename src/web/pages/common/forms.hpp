#pragma once

#include <string>
#include <string_view>

#include "requests/call.hpp"

// What every form of the site does. A template writes only <form method="post" data-form="NAME"> and its controls. NAME
// is unique in the page, and a form in a list adds "/" and its row's number. A form that edits stored values also has
// the attribute data-edits, and its handler saves only what Form::changed() returns.
namespace liga::web {

// Adds to each form of a page the hidden fields that identify it, prove where it came from and make it act once. If
// the call's form was refused, that form gets back all that was typed and chosen.
std::string complete_forms(const Call& call, std::string_view page);

// Returns whether the posted form edits stored values.
bool is_edit(const Form& form);
// Throws HttpError if a field that the posted form has changed was meanwhile given a different value by someone else.
// `page` is the form's page as it is now.
void expect_no_conflict(const Form& form, std::string_view page);

// Shows the form again with `question` and a button to go on, unless that button sent it. A handler calls this before a
// step that destroys something only for some values. A step that always does so asks in its template.
void expect_confirmed(const Call& call, Message question);

// The status of a form that awaits its sender's confirmation.
constexpr int kUnconfirmed = 428;

}  // namespace liga::web
