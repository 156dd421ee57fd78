package link

import (
	"bytes"
	"io"
	"slices"
	"time"

	"github.com/gorilla/websocket"
)

const (
	// A frame longer than longFrame is sent in fragments, as [WriteLong] does.
	longFrame = 32 << 10
	// A ping follows every pingEvery bytes of a long frame.
	pingEvery = 16 << 10
)

// WriteLong sends what a function writes as one frame. A socket sends it as it is written, with
// pings between its fragments. Each end then keeps hearing the other, however slow the link is.
// After an error the caller must close the connection, as the frame is left unfinished.
func WriteLong(conn Conn, write func(io.Writer) error) error {
	s, isSocket := conn.(*socket)
	if !isSocket {
		var frame bytes.Buffer
		if err := write(&frame); err != nil {
			return err
		}
		return conn.Write(frame.Bytes())
	}
	frame, err := s.ws.NextWriter(websocket.TextMessage)
	if err == nil {
		err = write(&pingingWriter{ws: s.ws, frame: frame})
	}
	if err != nil {
		return err
	}
	return frame.Close()
}

type pingingWriter struct {
	ws        *websocket.Conn
	frame     io.Writer
	sincePing int
}

func (w *pingingWriter) Write(p []byte) (int, error) {
	for part := range slices.Chunk(p, pingEvery) {
		_, err := w.frame.Write(part)
		if w.sincePing += len(part); err == nil && w.sincePing >= pingEvery {
			w.sincePing, err = 0, w.ws.WriteControl(websocket.PingMessage, nil, time.Time{})
		}
		if err != nil {
			return 0, err
		}
	}
	return len(p), nil
}
