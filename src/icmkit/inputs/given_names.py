"""Common given names. A line that starts with one is more likely a player than a heading."""

GIVEN_NAMES = """
aaron abdul abel abby adam adrian ahmed aisha alan albert alberto alejandro alex alexander
alexandra alexei alfie alice alicia amanda amir amit amy ana anders andre andrea andreas
andrei andrew andy angela anil ann anna anne annie anthony anton antonio april arjun arthur
ashley barbara barry beatriz becky ben benjamin bernard beth betty bill billy bjorn bob
bobby boris brad brandon brenda brett brian bruce bruno bryan cara carl carla carlos carmen
carol caroline catherine chad charles charlie charlotte chen chip chloe chris christian
christina christine christopher chuck claire clara claudia colin connor craig daisy dale dan
dana daniel daniela danny darren dave david dean debbie deepak denis dennis derek diana
diane diego dieter dmitri dominic donna doug dylan eddie eduardo edward elena elizabeth ella
ellen ellie emil emily emma eric erik erin ethan eva evan fabio fatima fedor felipe felix
fernando finn fiona francesco francisco francois frank fred gabriel gareth gary gavin gemma
geoff george gina giovanni giulia giuseppe glen gordon grace graham greg gustavo hannah hans
harry hassan heather helen henrik henry hiro holly hugo ian igor ingrid irina isaac isabel
ivan jack jackie jacob jake james jamie jan jane janet jason javier jean jeff jennifer jenny
jens jeremy jerry jess jesse jessica jill jimmy joan joanna joao joe joel joey johan john
johnny jonas jonathan jordan jorge jose joseph josh juan judy julia julian julie jurgen
justin karen karl kate katie keith kelly kenji kenny kevin kieran klaus kurt kyle lars laura
lauren leah leon lewis liam lily linda lisa louis louise luca lucas lucy luis luke magnus
manuel marc marco marcus maria marie mario mark marko marta martin mary matt matteo matthew
max maya megan melissa michael michelle miguel mike mikko miles mohammed molly monica nadia
nancy naomi natalie natasha nathan neil nick nicolas nicole nigel nikos nina noah nora oleg
olga oliver olivia omar oscar owen pablo paolo patrick paul paula pavel pedro pete peter
phil philip pierre piotr priya rachel rafael rahul raj ralph ravi rebecca ricardo rich
richard rick rita robert roberto robin roger roman ronnie rory rosa rose ross ruby russell
ruth ryan sally samir samuel sandra sanjay sara sarah scott sean sergei sergio shane sharon
shaun simon sofia sophie stan stefan stephen steve steven stuart susan sven tanya tara terry
theo thomas tina toby todd tomas tommy tony tracy trevor tyler vanessa vera victor viktor
vince vincent vladimir walter wayne wendy will william xavier yuki yuri yusuf zach zara
zoltan александр алексей андрей анна аня борис виктор дима дмитрий елена иван мария михаил
ольга павел саша сергей
"""
