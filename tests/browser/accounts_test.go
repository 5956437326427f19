package browser_test

import (
	"crypto/x509"
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/security"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/golang-jwt/jwt/v5"
)

const (
	admission   = "[data-role=admission]"
	firstSecret = `localStorage.getItem("lyrebird.player.1.secret")`
)

// comeBackTomorrow opens an address with nothing of the tab's own memory, and takes the name that is offered.
func (p *page) comeBackTomorrow(url, name string) {
	p.t.Helper()
	run(p, chromedp.Navigate(url+"health"))
	p.expect("!sessionStorage.clear()")
	run(p, chromedp.Navigate(url))
	p.waitForScreen("naming")
	p.expect(`$("#naming input").value === %s`, name)
	p.press(kb.Enter)
}

func (p *page) joinAs(name string) (player int) {
	p.t.Helper()
	p.waitForScreen("naming")
	p.fill("#naming input", name)
	p.joinAsGuest()
	return read[int](p, "replica.player")
}

func TestAPlayerIsKnownTomorrowAndASecondTabIsAnother(t *testing.T) {
	t.Parallel()
	for _, auth := range []string{"name", "secret"} {
		t.Run(auth, func(t *testing.T) {
			// Without a save nobody is away, so only the secret leads back to a player.
			g := newPlayground(t).host("serve", "yard", "--auth", auth)
			first := visit(t, g.guestURL, "naming")
			ada := first.joinAs("Ada")
			first.comeBackTomorrow(g.guestURL, "Ada")
			first.wait("replica.player === %s", ada)

			second := first.newTab()
			run(second, chromedp.Navigate(g.guestURL))
			second.see("#naming", "Another tab is open")
			second.picture("second")
			bea := second.joinAs("Bea")
			second.comeBackTomorrow(g.guestURL, "Bea")
			second.wait("replica.player === %s", bea)

			// A duplicated tab has the memory of its original.
			second.expect(`!sessionStorage.setItem("lyrebird.player", "1")`)
			run(second, chromedp.Reload())
			second.joinAsGuest()
			second.expect("replica.player === %s && %s !== %s", bea, ada, bea)
			first.expect("lyrebird.connection.connected && replica.player === %s", ada)
		})
	}
}

func TestOnlyItsOwnerEndsTheSecretOfAnAccount(t *testing.T) {
	t.Parallel()
	g := newPlayground(t).host("serve", "yard", "--auth", "secret")
	p := visit(t, g.guestURL, "naming")
	p.joinAs("Ada")
	secret := read[string](p, firstSecret)

	p.click(seatButton)
	p.click("[data-action=agree]")
	p.wait("replica.player === 0")
	p.click(seatButton)
	p.wait("replica.pawn")
	p.expect(firstSecret+" === %s", secret)

	// A browser that crashes leaves the player marked as open.
	run(p, chromedp.Navigate(g.guestURL+"health"))
	p.expect(`!localStorage.setItem("lyrebird.player.1.open", "true")`)
	p.comeBackTomorrow(g.guestURL, "Ada")
	p.wait("replica.pawn")
	p.expect(`sessionStorage.getItem("lyrebird.player") === "1"`)

	const foreign = `"that of another server"`
	p.expect(`!localStorage.setItem("lyrebird.player.1.secret", %s)`, foreign)
	p.comeBackTomorrow(g.guestURL, "Ada")
	p.see(admission, "does not know your account")
	p.picture("unknown")
	p.click("[data-action=retry]")
	p.catchUp()
	p.see(admission, "does not know your account")
	p.expect(firstSecret+" === %s", foreign)

	p.click("[data-action=new-account]")
	p.click("[data-action=agree]")
	p.wait("replica.pawn && !shown(%s)", admission)
	p.expect("![%s, %s].includes("+firstSecret+")", secret, foreign)
}

func TestACredentialComesFromTheAddressOverTLS(t *testing.T) {
	t.Parallel()
	key := []byte(strings.Repeat("0123456789abcdef", 4))
	link := func(key []byte, lasts time.Duration) string {
		token := jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.MapClaims{"sub": "ada", "exp": time.Now().Add(lasts).Unix()})
		signed, err := token.SignedString(key)
		must(t, err)
		return "#credential=" + signed
	}
	g := newPlayground(t)
	g.writeCertificate("tls.pem")
	must(t, os.WriteFile(filepath.Join(filepath.Dir(g.features), "login.key"), key, 0o600))
	g.host("serve", "yard", "--auth", "jwt", "--auth-key", "login.key", "--tls-cert", "tls.pem", "--tls-key", "tls.pem")

	p := newPage(t)
	call(p, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true})
	run(p, chromedp.Navigate(g.guestURL))
	p.see(admission, "needs a login")
	p.picture("missing")
	p.expect("location.hash = %s", link(key, -time.Hour))
	p.waitForScreen("naming")
	p.press(kb.Enter)
	p.see(admission, "login was refused", "expired")
	p.picture("expired")
	p.expect("location.hash = %s", link([]byte(strings.Repeat("other", 8)), time.Hour))
	p.wait(`shown(%s).includes("login was refused") && !shown(%s).includes("expired")`, admission, admission)

	run(p, chromedp.Navigate(g.guestURL+"health"))
	run(p, chromedp.Navigate(g.guestURL+"?rate=10"+link(key, time.Hour)))
	p.waitForScreen("game")
	p.expect(`location.protocol === "https:" && location.href === %s`, g.guestURL+"?rate=10")
	player := read[int](p, "replica.player")
	run(p, chromedp.Reload())
	p.wait("replica.player === %s", player)
}

// writeCertificate puts the certificate that Go's own test servers use, with its key, in the runner's folder.
func (g *playground) writeCertificate(name string) {
	server := httptest.NewTLSServer(nil)
	server.Close()
	pair := server.TLS.Certificates[0]
	key, err := x509.MarshalPKCS8PrivateKey(pair.PrivateKey)
	must(g.t, err)
	text := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: pair.Certificate[0]})
	text = append(text, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	must(g.t, os.WriteFile(filepath.Join(filepath.Dir(g.features), name), text, 0o600))
}
