// A bot for Blef. Copy this file, and change choose().
// Try it with: liga match mybot.pas house:timid
program Bot;
{$mode objfpc}
uses SysUtils;

// Returns the bid (at least the stake), and how much more you would add if your opponent bid more.
// The cards come in rising order, each from 1 to 8.
procedure choose(low, middle, top, stake: Int64; out bid, more: Int64);
var
  three, straight, pair: Boolean;
begin
  three := low = top;
  straight := (middle = low + 1) and (top = middle + 1);
  pair := (low = middle) or (middle = top);

  bid := stake;
  more := 0;
  if three or straight then
  begin
    bid := 3 * stake;
    more := 20 * stake;
  end
  else if pair then
  begin
    bid := 2 * stake;
    more := 2 * stake;
  end;
end;

var
  chips, timeMs, low, middle, top, stake, myChips, theirChips, timeLeftMs, bid, more: Int64;
begin
  // Random numbers start from the seed in the match's log, so that a match can be repeated.
  RandSeed := StrToIntDef(GetEnvironmentVariable('LIGA_SEED'), 1);

  // Once: the chips that each bot starts with, and its milliseconds for the whole match.
  ReadLn(chips, timeMs);

  // Then seven numbers for each deal.
  while not Eof do
  begin
    ReadLn(low, middle, top, stake, myChips, theirChips, timeLeftMs);
    choose(low, middle, top, stake, bid, more);
    WriteLn(bid, ' ', more);
    // Flush sends the line at once. Print anything else to StdErr.
    Flush(Output);
  end;
end.
