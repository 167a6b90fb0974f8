// Stands for Botzone's "jsoncpp/json.h". Its old jsoncpp takes any whole number as an index, where today's finds most
// of them ambiguous. A class cannot be given members from outside, so a macro adds them beside one that it has.
#pragma once

#include <cassert>
#include <cstring>
#include <iostream>
#include <sstream>

#define isValidIndex(parameter)                                                             \
  isValidIndex(parameter) const;                                                            \
  Value& operator[](long index) { return (*this)[ArrayIndex(index)]; }                      \
  Value& operator[](long long index) { return (*this)[ArrayIndex(index)]; }                 \
  Value& operator[](unsigned long index) { return (*this)[ArrayIndex(index)]; }             \
  const Value& operator[](long index) const { return (*this)[ArrayIndex(index)]; }          \
  const Value& operator[](long long index) const { return (*this)[ArrayIndex(index)]; }     \
  const Value& operator[](unsigned long index) const { return (*this)[ArrayIndex(index)]; } \
  bool neverDefined()
#include <json/json.h>
#undef isValidIndex
