// The kinds of personal data that a field may ask for, the more specific first. Labels are
// matched in lower case, without accents or punctuation.

/** @param {string} token @param {string} accepts @param {boolean} personal @param {string} labels @returns {Purpose} */
const purpose = (token, accepts, personal, labels) => ({
  token,
  accepts: new RegExp(`^(${token}|${accepts})$`),
  personal,
  exactly: new RegExp(`^(${labels})$`),
  loosely: new RegExp(`\\b(${labels})\\b`),
});

const ANY_ADDRESS = "street-address|address-line\\d|address-level\\d";

/** @type {Purpose[]} */
export const purposes = [
  purpose(
    "username",
    "email|tel|nickname",
    true,
    "(e ?mail( address)? or )?user ?(name|id)( or e ?mail( address)?)?|login( name| id)?" +
      "|benutzername|nom d utilisateur|nombre de usuario|gebruikersnaam",
  ),
  purpose(
    "email",
    "username",
    true,
    "e ?mail( ?address| adresse|adres)?|adresse e ?mail|courriel|correo( electronico)?",
  ),
  purpose(
    "current-password",
    "new-password",
    true,
    "password|passwort|kennwort|mot de passe|contrasena|wachtwoord|senha",
  ),
  purpose("cc-name", "name|cc-\\w+-name", true, "name on( credit)? card|card ?holder( s)?( name)?"),
  purpose("cc-number", "cc-number", true, "(credit |debit )?card ?(number|no)|cc ?num(ber)?"),
  purpose(
    "cc-csc",
    "cc-csc",
    true,
    "cvv2?|cvc|csc|(card )?security code cv[vc]|card security code",
  ),
  purpose("cc-exp", "cc-exp-\\w+", false, "(card )?(expiry|expiration)( date| month| year)?"),
  purpose(
    "given-name",
    "\\w+-given-name",
    true,
    "(first|given|fore) ?names?|fname|vorname|prenom|voornaam",
  ),
  purpose(
    "family-name",
    "\\w+-family-name",
    true,
    "(last|family|sur) ?name|lname|nachname|nom de famille|apellidos?|achternaam|cognome",
  ),
  purpose("additional-name", "cc-additional-name", true, "middle (name|initial)"),
  purpose(
    "tel",
    "tel-.*|username",
    true,
    "((mobile|cell) ?)?(tele)?phone( ?number| no)?|(mobile|cell|contact) (number|no)|mobile|tel" +
      "|telefon(nummer|o)?|telefoon(nummer)?|numero de telephone",
  ),
  purpose(
    "bday",
    "bday-\\w+",
    true,
    "(date|day|month|year) of birth|birth ?(day|date|year|month)|dob|geburtsdatum" +
      "|date de naissance|fecha de nacimiento|geboortedatum",
  ),
  purpose(
    "postal-code",
    "postal-code",
    false,
    "(zip )?(post(al)?|zip) ?code|zip|plz|postleitzahl|code postal|codigo postal",
  ),
  purpose(
    "street-address",
    ANY_ADDRESS,
    true,
    "street( address)?|address ?(line ?)?\\d|stra(ss|ß)e",
  ),
  purpose("street-address", ANY_ADDRESS, false, "address|adresse|direccion|adres|indirizzo"),
  purpose(
    "address-level2",
    ANY_ADDRESS,
    false,
    "(town (or )?)?city( (or )?town)?|town|stadt|ville|ciudad",
  ),
  purpose("address-level1", ANY_ADDRESS, false, "state( (or )?province)?|province|county"),
  purpose("country-name", "country", false, "country( (or )?region)?|pays|pais"),
  purpose("organization-title", "organization-title", false, "job title"),
  purpose("organization", "organization", false, "(company|organi[sz]ation)( name)?|firma"),
  purpose("name", "(\\w+-)+name|nickname", true, "full ?name|first and last name|nom complet"),
  purpose("name", "(\\w+-)+name|nickname|username", false, "name|nom|nombre|naam|nome"),
];
