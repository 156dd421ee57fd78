package catalogue

import "testing"

func TestEveryKindHasALetterOfItsOwn(t *testing.T) {
	letters := map[string]bool{}
	for _, kind := range Monsters {
		letters[kind.Breed().Letter] = true
	}
	if len(letters) != len(breeds) {
		t.Errorf("%d kinds have %d letters", len(breeds), len(letters))
	}
}

func TestOnlyJackalsGainByFlanking(t *testing.T) {
	if got, want := [4]int{Jackal.Dodge(0), Jackal.Dodge(1), Jackal.Dodge(7), Goblin.Dodge(2)}, [4]int{20, 45, 70, 20}; got != want {
		t.Errorf("the chances are %v, want %v", got, want)
	}
}

func TestEachOfFiveLevelsHasABetterPrize(t *testing.T) {
	for level := 1; level <= 5; level++ {
		want := BestGear(level - 1)
		if Prize(level) == Weapon {
			want.Weapon++
		} else {
			want.Armour++
		}
		if got := BestGear(level); got != want {
			t.Errorf("the best gear on level %d is %+v, want %+v", level, got, want)
		}
	}
}
