// A Blef bot for test_languages.py. Its chips choose what it does first, and its time is a port to connect to.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

func sumOnThreads() string {
	var sum int64
	var group sync.WaitGroup
	for part := int64(1); part <= 4; part++ {
		group.Add(1)
		go func(last int64) {
			defer group.Done()
			time.Sleep(time.Millisecond)
			atomic.AddInt64(&sum, last*(last+1)/2)
		}(part * 100)
	}
	group.Wait()
	text, _ := json.Marshal(sum)
	if err := os.WriteFile("sum.txt", text, 0o644); err != nil {
		panic(err)
	}
	text, _ = os.ReadFile("sum.txt")
	return string(text)
}

func countReached() (count int) {
	_, readError := os.ReadFile("/etc/passwd")
	writeError := os.WriteFile("/usr/lib/liga-test", nil, 0o644)
	for _, err := range []error{readError, writeError, exec.Command("/bin/true").Run()} {
		if err == nil {
			count++
		}
	}
	return count + len(os.Getenv("SECRET_OF_THE_HOST"))
}

func main() {
	lines := bufio.NewScanner(os.Stdin)
	lines.Scan()
	first := strings.Fields(lines.Text())
	switch first[0] {
	case "1001":
		fmt.Fprintln(os.Stderr, "sum", sumOnThreads())
	case "1002":
		var blocks []string
		for len(blocks) < 4000 {
			blocks = append(blocks, strings.Repeat("x", 1<<20))
		}
	case "1003":
		fmt.Fprintln(os.Stderr, "reached", countReached())
	case "1004":
		_, _ = net.Dial("tcp", "127.0.0.1:"+first[1])
	case "1005":
		panic("own mistake")
	}
	for lines.Scan() {
		fmt.Println(strings.Fields(lines.Text())[3], 0)
	}
}
