import Cbl.Certificate.NoneLost
import Cbl.Check
import Cbl.Theory.Counterexamples
import Cbl.Theory.SmtDeadlock
