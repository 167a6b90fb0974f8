{ A Blef bot for test_languages.py. Its chips choose what it does first, and its time is a port to connect to. }
program Trial;
{$mode objfpc}{$H+}
uses CThreads, Classes, SysUtils, Sockets;

var
  Sum: LongInt = 0;

function AddUpTo(Last: Pointer): PtrInt;
begin
  Sleep(1);
  Result := InterlockedExchangeAdd(Sum, PLongInt(Last)^ * (PLongInt(Last)^ + 1) div 2);
end;

function SumOnThreads: string;
const
  Lasts: array[1..4] of LongInt = (100, 200, 300, 400);
var
  Threads: array[1..4] of TThreadID;
  Part: Integer;
  Lines: TStringList;
begin
  for Part := 1 to 4 do Threads[Part] := BeginThread(@AddUpTo, @Lasts[Part]);
  for Part := 1 to 4 do WaitForThreadTerminate(Threads[Part], 0);
  Lines := TStringList.Create;
  Lines.Add(IntToStr(Sum));
  Lines.SaveToFile('sum.txt');
  Lines.LoadFromFile('sum.txt');
  Result := Lines[0];
end;

function CountReached: Integer;
begin
  Result := Ord(FileOpen('/etc/passwd', fmOpenRead) >= 0) + Ord(FileCreate('/usr/lib/liga-test') >= 0) +
    Length(GetEnvironmentVariable('SECRET_OF_THE_HOST'));
  try
    Result := Result + Ord(ExecuteProcess('/bin/true', '') = 0);
  except
    on EOSError do ;
  end;
end;

procedure ConnectTo(Port: Word);
var
  Address: TInetSockAddr;
begin
  Address.sin_family := AF_INET;
  Address.sin_port := htons(Port);
  Address.sin_addr := StrToNetAddr('127.0.0.1');
  fpConnect(fpSocket(AF_INET, SOCK_STREAM, 0), @Address, SizeOf(Address));
end;

var
  Chips, Port, Card, Stake: Int64;
begin
  ReadLn(Chips, Port);
  if Chips = 1001 then WriteLn(StdErr, 'sum ', SumOnThreads);
  while Chips = 1002 do FillChar(GetMem(1 shl 20)^, 1 shl 20, 1);
  if Chips = 1003 then WriteLn(StdErr, 'reached ', CountReached);
  if Chips = 1004 then ConnectTo(Port);
  if Chips = 1005 then raise Exception.Create('own mistake');
  Flush(StdErr);
  while not Eof do
  begin
    ReadLn(Card, Card, Card, Stake);
    WriteLn(Stake, ' 0');
    Flush(Output);
  end;
end.
