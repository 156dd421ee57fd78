package catalogue

// Theme is how a level looks and plays, by its name in a view. A level may have none.
type Theme string

// The themes.
const (
	Cellars  Theme = "cellars"
	Gardens  Theme = "gardens"
	Crypt    Theme = "crypt"
	Barracks Theme = "barracks"
	Forge    Theme = "forge"
)

// RiseChance is the chance that a monster that dies in the crypt rises as a skeleton.
const RiseChance = 35

// ThemeOf returns a level's theme. The others take turns until the forge, which is last.
func ThemeOf(level, levels int) Theme {
	if level == levels && level > 1 {
		return Forge
	}
	above := []Theme{Cellars, Gardens, Crypt, Barracks}
	return above[(level-1)%len(above)]
}

// Warning says what is different about a theme's levels.
func (t Theme) Warning() string {
	return map[Theme]string{
		Gardens:  "Tall grass hides monsters and stops arrows.",
		Crypt:    "The dead may rise again.",
		Barracks: "Its wings' doors are open, and monsters notice you from afar.",
		Forge:    "Every blow burns for 1 more.",
	}[t]
}

// Notice is how near a hero must act for a free monster to start hunting.
func (t Theme) Notice() int {
	if t == Barracks {
		return 2 * NoticeDistance
	}
	return NoticeDistance
}

// Burn is added to the damage of each monster's blow.
func (t Theme) Burn() int {
	if t == Forge {
		return 1
	}
	return 0
}
